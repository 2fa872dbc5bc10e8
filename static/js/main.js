// Each module listens on the document, so it also serves whatever htmx swaps in later.
import "./dialogs.js";
import "./feedback.js";
import "./focus.js";
import "./keys.js";
import "./picker.js";
import "./selection.js";

// On a phone the sidebar is a strip that scrolls sideways.
const current = document.querySelector(".sidebar [aria-current]");
current?.parentElement.scrollTo({ left: current.offsetLeft - innerWidth / 3 });
