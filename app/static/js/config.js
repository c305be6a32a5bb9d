/**
 * What the server says about itself.
 * @type {{version: string, uploads: boolean, max_upload_bytes: number, public_url: string | null}}
 */
export const config = JSON.parse(document.getElementById("config")?.textContent ?? "{}");
