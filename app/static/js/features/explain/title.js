export const TITLE = { en: "Why this split?", zh: "为什么这样划分？" };
