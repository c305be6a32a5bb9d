import { html } from "lit";
import { view } from "../../lib/component.js";
import { t } from "../../lib/text.js";
import { pageState } from "../../lib/url.js";
import { stateToText } from "../../model/url-codec.js";
import { spec } from "../../state.js";
import { ownUploads } from "../data/upload.js";
import { publicAddress } from "./address.js";
import { linkCard } from "./link-card.js";

const EXACT = {
  en: "The link opens the same data, options, step and selection.",
  zh: "打开链接，即可看到相同的数据、选项、步骤和选中的结点。",
};
const PRIVATE = {
  en: " Whoever has it can read the table that you uploaded, until you delete it.",
  zh: "在你删除之前，拿到链接的人都能查看你上传的表格。",
};

export const shareDialog = view(() => {
  const url = publicAddress();
  url.hash = stateToText(pageState.value);
  const isOwn = ownUploads.value.some(({ id }) => id === spec.value.dataset || id === spec.value.test_dataset);
  return html`${linkCard(url.href)}<p class="hint">${t(EXACT)}${isOwn ? t(PRIVATE) : ""}</p>`;
});
