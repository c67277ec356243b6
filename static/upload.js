// The form that adds texts: sends a folder's paths, and stops what the server would refuse.

import { $ } from "./words.js";

$("upload").addEventListener("change", () => {
  const { mostBytes, mostFiles, tooMuch } = $("upload").dataset;
  const files = [...$("files").files, ...$("folder").files];
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  $("files").setCustomValidity(bytes > mostBytes || files.length > mostFiles ? tooMuch : "");
  $("paths").value = [...$("folder").files].map((file) => file.webkitRelativePath).join("\n");
});
