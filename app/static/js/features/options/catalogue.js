// Each growth option's name, its one line of help, and its choices. Which ones go together is for the server to say.

/**
 * @typedef {object} Option
 * @property {keyof Tree["options"] & keyof Spec} name
 * @property {Words} label
 * @property {Words} help
 * @property {Record<string, Words>} [choices]
 * @property {{min: number, max?: number, step: number | "any", blank?: Words}} [number] neither: it is on or off
 */

const NO_LIMIT = { en: "no limit", zh: "不限" };
const AMOUNT = /** @type {const} */ ({ min: 0, step: "any" });

export const ALGORITHMS = { cart: "CART", id3: "ID3", c45: "C4.5" };
export const PRESETS = { sklearn: "scikit-learn", rpart: "rpart", j48: "Weka J48" };

/** @type {Record<string, Words>} */
export const ABOUT_ALGORITHM = {
  cart: { en: "Two branches at each split, for classes or numbers.", zh: "每次划分为两支，可用于分类和回归。" },
  id3: { en: "Information gain, and one branch for each category.", zh: "按信息增益选择特征，每个取值一个分支。" },
  c45: {
    en: "Gain ratio; a row with a missing cell is shared out.",
    zh: "按信息增益比选择特征，含缺失值的样本按权重分配。",
  },
};

/** @type {{title: Words, folded?: boolean, options: Option[]}[]} */
export const SECTIONS = [
  {
    title: { en: "Splitting", zh: "如何划分" },
    options: [
      {
        name: "criterion",
        label: { en: "Criterion", zh: "划分准则" },
        help: { en: "The score that picks each split.", zh: "用来挑选划分的指标。" },
        choices: {
          gini: { en: "Gini", zh: "基尼指数" },
          entropy: { en: "Entropy", zh: "信息增益" },
          gain_ratio: { en: "Gain ratio", zh: "信息增益比" },
          squared_error: { en: "Squared error", zh: "平方误差" },
          sigma: { en: "Sigma", zh: "σ 准则" },
        },
      },
      {
        name: "categorical_split",
        label: { en: "Categories", zh: "类别特征" },
        help: { en: "How they are divided.", zh: "取值如何分到各分支。" },
        choices: {
          subset: { en: "Two groups", zh: "分成两组" },
          one_vs_rest: { en: "One against the rest", zh: "一个对其余" },
          multiway: { en: "A branch each", zh: "每个取值一支" },
        },
      },
      {
        name: "missing",
        label: { en: "Missing cells", zh: "缺失值" },
        help: { en: "Where such a row goes.", zh: "含缺失值的样本去向。" },
        choices: {
          surrogate: { en: "Surrogate splits", zh: "代理划分" },
          fractional: { en: "Shared by weight", zh: "按权重分配" },
          best_side: { en: "The better side", zh: "较优一侧" },
          impute: { en: "Filled in first", zh: "先填补" },
        },
      },
    ],
  },
  {
    title: { en: "Stopping early", zh: "提前停止（预剪枝）" },
    options: [
      {
        name: "max_depth",
        label: { en: "Max depth", zh: "最大深度" },
        help: { en: "The root is at depth 0.", zh: "根结点的深度为 0。" },
        number: { min: 0, step: 1, blank: NO_LIMIT },
      },
      {
        name: "max_leaf_nodes",
        label: { en: "Max leaves", zh: "最多叶结点数" },
        help: { en: "The best splits are made first.", zh: "优先进行最好的划分。" },
        number: { min: 1, step: 1, blank: NO_LIMIT },
      },
      {
        name: "min_samples_split",
        label: { en: "Min rows to split", zh: "划分所需最少样本数" },
        help: { en: "A smaller node stays a leaf.", zh: "样本更少的结点不再划分。" },
        number: { min: 1, step: 1 },
      },
      {
        name: "min_samples_leaf",
        label: { en: "Min rows in a leaf", zh: "叶结点最少样本数" },
        help: { en: "No split may make a smaller one.", zh: "划分不得产生更小的叶结点。" },
        number: { min: 1, step: 1 },
      },
      {
        name: "min_impurity",
        label: { en: "Min impurity", zh: "最小不纯度" },
        help: { en: "A purer node stays a leaf.", zh: "不纯度低于此值的结点不再划分。" },
        number: AMOUNT,
      },
      {
        name: "min_impurity_decrease",
        label: { en: "Min impurity decrease", zh: "最小不纯度下降" },
        help: { en: "Weighted by the node’s share of rows.", zh: "按结点的样本占比加权。" },
        number: AMOUNT,
      },
      {
        name: "min_gain",
        label: { en: "Min gain (ε)", zh: "最小增益 ε" },
        help: { en: "Within the node, as in ID3 and C4.5.", zh: "在结点内计算，同 ID3 和 C4.5。" },
        number: AMOUNT,
      },
    ],
  },
  {
    title: { en: "Where books and tools differ", zh: "各教材与工具的不同约定" },
    folded: true,
    options: [
      {
        name: "threshold_rule",
        label: { en: "Threshold", zh: "阈值位置" },
        help: { en: "Its place between two values.", zh: "阈值取在相邻两值之间的何处。" },
        choices: {
          midpoint: { en: "Midpoint", zh: "中点" },
          lower: { en: "The lower value", zh: "较小的值" },
          c45: { en: "As in C4.5", zh: "同 C4.5" },
          below_midpoint: { en: "Midpoint, with <", zh: "中点，用 < 比较" },
        },
      },
      {
        name: "class_tie",
        label: { en: "Tied classes", zh: "类别并列时" },
        help: { en: "Which one a leaf predicts.", zh: "叶结点预测哪一类。" },
        choices: {
          sorted: { en: "First by name", zh: "名称靠前者" },
          first_seen: { en: "First in the file", zh: "文件中先出现者" },
        },
      },
      {
        name: "ccp_cost",
        label: { en: "Pruning cost", zh: "剪枝代价" },
        help: { en: "What α is weighed against.", zh: "与 α 相权衡的量。" },
        choices: {
          impurity: { en: "Impurity", zh: "不纯度" },
          error: { en: "Error", zh: "误差" },
          entropy: { en: "Total entropy", zh: "总熵" },
        },
      },
      {
        name: "reuse_features",
        label: { en: "Reuse features", zh: "允许重复使用特征" },
        help: { en: "Off: each at most once on a path.", zh: "关闭后，每条路径上至多使用一次。" },
      },
      {
        name: "split_without_gain",
        label: { en: "Split without gain", zh: "无增益时仍划分" },
        help: { en: "A later split may pay off, as in XOR.", zh: "后续划分可能有用，如异或问题。" },
      },
      {
        name: "above_average_gain",
        label: { en: "Above-average gain", zh: "增益须高于平均" },
        help: { en: "Only those features compete on gain ratio.", zh: "只在这些特征中比较信息增益比。" },
      },
      {
        name: "threshold_penalty",
        label: { en: "Threshold penalty", zh: "阈值惩罚" },
        help: { en: "A number pays for its many possible cuts.", zh: "数值特征因候选阈值多而扣减增益。" },
      },
      {
        name: "collapse",
        label: { en: "Collapse useless branches", zh: "合并无效子树" },
        help: { en: "Those that correct no training row.", zh: "即不能减少训练错误的子树。" },
      },
      {
        name: "prefixes_only",
        label: { en: "Only ordered groups", zh: "只按顺序给类别分组" },
        help: {
          en: "Even where a leaf would be too small, as in rpart.",
          zh: "即使叶结点过小也不另行搜索，同 rpart。",
        },
      },
      {
        name: "max_surrogates",
        label: { en: "Surrogates kept", zh: "代理划分个数" },
        help: { en: "Auto: five if any cell is missing.", zh: "自动：有缺失值时保留五个。" },
        number: { min: 0, max: 20, step: 1, blank: { en: "auto", zh: "自动" } },
      },
      {
        name: "max_features",
        label: { en: "Features tried", zh: "每个结点的候选特征数" },
        help: { en: "Drawn at each node, as in a forest.", zh: "在每个结点随机抽取，同随机森林。" },
        number: { min: 1, step: 1, blank: { en: "all", zh: "全部" } },
      },
      {
        name: "seed",
        label: { en: "Seed", zh: "随机种子" },
        help: { en: "For held-out rows and every other draw.", zh: "用于留出样本及其他随机抽取。" },
        number: { min: 0, step: 1 },
      },
    ],
  },
];

export const OPTIONS = SECTIONS.flatMap(({ options }) => options);
