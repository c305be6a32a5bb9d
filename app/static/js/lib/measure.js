export const FONT = 'Inter, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", system-ui, sans-serif';
const CACHE_LIMIT = 20_000;

const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
const graphemes = new Intl.Segmenter();
/** @type {Map<string, number>} */
const widths = new Map();
/** @type {Map<string, string>} */
const shortened = new Map();

/** Resolves once text can be measured in the page's own font. */
export const fontReady = document.fonts.load("12px Inter").catch(() => []);

/** @template T @param {Map<string, T>} cache @param {string} key @param {() => T} make */
function cached(cache, key, make) {
  let value = cache.get(key);
  if (value === undefined) {
    if (cache.size > CACHE_LIMIT) cache.clear();
    value = make();
    cache.set(key, value);
  }
  return value;
}

/** @param {string} text @param {number} size in pixels @param {number} [weight] */
export const textWidth = (text, size, weight = 400) =>
  cached(widths, `${size} ${weight} ${text}`, () => {
    context.font = `${weight} ${size}px ${FONT}`;
    return context.measureText(text).width;
  });

/**
 * The text, or as much of it as fits before an ellipsis.
 * @param {string} text @param {number} width @param {number} size @param {number} [weight]
 */
export function shorten(text, width, size, weight = 400) {
  if (textWidth(text, size, weight) <= width) return text;
  return cached(shortened, `${width} ${size} ${weight} ${text}`, () => {
    let kept = "";
    for (const { segment } of graphemes.segment(text)) {
      if (textWidth(`${kept}${segment}…`, size, weight) > width) break;
      kept += segment;
    }
    return `${kept.trimEnd()}…`;
  });
}
