// Each module listens on the document, so it also serves whatever htmx swaps in later.
import "./dialogs.js";
import "./feedback.js";
import "./keys.js";
import "./picker.js";
import "./selection.js";
