// A plain script, which runs even where modules do not, so that it can say why the page is dead.

import { hashed } from "./hashed";

const notice = document.getElementById("notice");

function say(text: string): void {
  if (notice) Object.assign(notice, { textContent: text, className: "problem", hidden: false });
}

if (location.protocol === "file:") {
  say(
    "A browser does not run this page from a file. Serve its folder, for example with " +
      "python3 -m http.server, and open the address that this prints.",
  );
} else {
  const main = `./${hashed("main.js")}`;
  import(main).catch((error: unknown) =>
    say(`The page's scripts could not be loaded, so try to reload it. ${String(error)}`),
  );
}
