// Which data the tree is grown on: samples, uploads, the target, and what was in doubt in the file.
import { config } from "../config.js";
import { banners, headerData } from "../slots.js";
import { dataControls } from "./data/header.js";
import { acceptDropsAndPastes } from "./data/receiving.js";
import { noticeStrip, sampleStrip } from "./data/strips.js";

headerData.add({ mount: dataControls });
banners.add({ order: 70, mount: sampleStrip });
banners.add({ order: 80, mount: noticeStrip });
if (config.uploads) acceptDropsAndPastes();
