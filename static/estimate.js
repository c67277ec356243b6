// The experiment's form: shows how long the chosen settings will take, and keeps them in
// the address.

import { $ } from "./words.js";

const { form, dataset } = $("estimate");
let request;

async function update() {
  request?.abort();
  request = new AbortController();
  const query = new URLSearchParams(new FormData(form));
  query.delete("csrfmiddlewaretoken");
  history.replaceState(null, "", `?${query}`);
  const response = await fetch(`${dataset.url}?${query}`, { signal: request.signal });
  $("estimate").value = response.ok && !response.redirected ? await response.text() : "";
}

form.addEventListener("input", () => update().catch(console.debug));
update().catch(console.debug);
