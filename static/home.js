// A new study takes its teacher's time zone, so that homework closes when they expect.

import { $ } from "./words.js";

$("own-zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
