// A list whose rows are ticked: "all" ticks every row, and unticking a row unticks "all".

for (const form of document.querySelectorAll("[data-selection]")) {
  const all = form.elements.all;
  form.addEventListener("change", ({ target }) => {
    if (target !== all) all.checked = false;
    else for (const box of form.querySelectorAll("tbody [type=checkbox]")) box.checked = all.checked;
  });
}
