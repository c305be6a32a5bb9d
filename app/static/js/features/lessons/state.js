// Which lesson is open, and how far it has got.
import { field, isCount, isString } from "../../lib/url.js";

export const lessonName = field("lesson", "", isString);
/** Counted from 1. */
export const partNumber = field("part", 1, (value) => isCount(value) && value >= 1);
