// The settings form: shows the fields that apply, and what the numbers come to.

import { $, fill } from "./words.js";

const fields = $("settings").elements;
const words = $("arithmetic").dataset;

function update() {
  for (const field of document.querySelectorAll("[data-when]")) {
    field.hidden = field.dataset.when !== fields.quota_kind.value && field.querySelector("input").validity.valid;
  }
  const texts = +words.texts;
  const ballots = +fields.ballots_per_text.value;
  const students = +fields.class_size.value || +words.students;
  const limit = Math.min(+fields.texts_per_student.value, texts);
  const total = texts * ballots;
  const values = { texts, ballots, students, limit, total, cast: students * limit };
  values.each = Math.round((10 * total) / students) / 10;
  const lines = [students ? words.each : words.total];
  if (students && students < ballots) lines.push(words.short);
  else if (students && limit && values.cast < total) lines.push(words.homework);
  $("arithmetic").textContent = fill(lines.join(" "), values);
}

if (!fields.time_zone.value && !fields.closes_at.value) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...fields.time_zone.options].some((option) => option.value === zone)) fields.time_zone.value = zone;
}
$("settings").addEventListener("input", update);
update();
