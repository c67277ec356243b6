// The form that asks for a summary: what was chosen and pasted survives leaving the page.

import { $ } from "./words.js";

const { form } = $("text");
const DRAFT = `draft ${location.pathname}`; // a text is too long for the address
let sent = false;

form.addEventListener("change", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ genre: $("genre").value, method: $("method").value })}`);
});
form.addEventListener("input", () => (sent = false));
form.addEventListener("submit", () => (sent = true));

try {
  $("text").value ||= sessionStorage.getItem(DRAFT) ?? "";
  addEventListener("pagehide", () => sessionStorage.setItem(DRAFT, sent ? "" : $("text").value));
} catch (error) {
  console.debug(error); // the browser allows no storage
}
