// One script is both the page's and its workers', so that the file holds the runtime once.

import { Calculator } from "./page.js";
import { serve } from "./worker.js";

if (typeof document === "undefined") {
  serve();
} else {
  const root = document.querySelector(".calculator") as HTMLElement;
  const script = new Blob([document.currentScript?.textContent ?? ""], { type: "text/javascript" });
  const spec = JSON.parse(root.querySelector("script")?.text ?? "");
  new Calculator(root, spec, URL.createObjectURL(script)).show();
}
