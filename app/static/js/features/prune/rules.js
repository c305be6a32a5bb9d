// Reading an answer from api/cross-validation.

/** The subtrees that the two rules choose, and the error that the second allows. @param {PostAnswer<"/api/cross-validation">} answer */
export function rulesOf({ path, best_alpha, one_se_alpha }) {
  const [best, oneSe] = [best_alpha, one_se_alpha].map((chosen) => path.findIndex(({ alpha }) => alpha === chosen));
  return { best, oneSe, limit: path[best].error + path[best].se };
}
