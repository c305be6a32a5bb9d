// Writes the API's types, from the server's own OpenAPI schema, to .types/api.ts, which git ignores.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const schema = execFileSync(process.env.PYTHON ?? "python3", ["-m", "scripts.openapi"], { encoding: "utf8" });
mkdirSync(".types", { recursive: true });
writeFileSync(".types/.gitignore", "*\n");
writeFileSync(".types/api.ts", astToString(await openapiTS(JSON.parse(schema), { defaultNonNullable: false })));
