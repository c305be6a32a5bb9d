// The pruning that a handout shows.
import { post } from "../../api.js";
import { fit } from "../../state.js";
import { lacksPruningRows, method, settings } from "../prune/state.js";

/** The verdicts of the method chosen under Prune, in any mode; null where the alpha slider does the pruning. */
export async function pruningInUse() {
  const chosen = method.peek();
  if (chosen === "alpha" || lacksPruningRows.peek()) return null;
  const pruning = { ...settings.peek(), method: chosen };

  const answer = await post("api/pruning", { tree: fit.peek()?.spec, pruning });
  return { pruning, answer };
}
