// Light or dark: as the system has it, until the button says otherwise.

import { byId, icon } from "./dom.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement.dataset;

export const isDark = () => (root.theme ? root.theme === "dark" : system.matches);

export function startTheme() {
  root.theme = localStorage.getItem("theme") ?? "";
  byId("theme").append(icon("theme"));
  byId("theme").addEventListener("click", () => {
    const dark = !isDark();
    root.theme = dark === system.matches ? "" : dark ? "dark" : "light";
    localStorage.setItem("theme", root.theme);
  });
}
