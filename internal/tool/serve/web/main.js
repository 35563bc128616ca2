// Starts the parts of the page. Each follows view.js, which holds all the state.

import { startAlong } from "./along.js";
import { followPack } from "./api.js";
import { startBoard } from "./board.js";
import { byId } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { startFocus } from "./focus.js";
import { startPin } from "./pin.js";
import { startPlay } from "./play.js";
import { counted, startProblems } from "./problems.js";
import { startQuestion } from "./question.js";
import { startRolls } from "./rolls.js";
import { startScenarios } from "./scenarios.js";
import { startSettings } from "./settings.js";
import { startTabs } from "./tabs.js";
import { startTheme } from "./theme.js";
import { announce } from "./view.js";

/**
 * @param {"live" | "broken" | "offline"} state
 * @param {string} text
 */
function showHealth(state, text) {
  Object.assign(byId("health"), { className: state, textContent: text });
  document.body.classList.toggle("offline", state === "offline");
}

startTheme();
startDownloads();
startFocus();
startTabs();
startSettings();
startPlay();
startPin();
startProblems();
startRolls();
startAlong();
startBoard();
startQuestion();
startScenarios();

followPack(
  (status) => {
    const title = status.outline.title || status.name;
    document.title = `${title} · luck`;
    Object.assign(byId("title"), { textContent: title, title });
    byId("file").textContent = status.outline.title && status.name;
    showHealth(status.mistakes ? "broken" : "live", status.mistakes ? counted(status.mistakes.length, "mistake") : "Live");
    announce(status);
  },
  () => showHealth("offline", "Not connected"),
);
