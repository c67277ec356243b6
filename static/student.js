// A student's link to the server, and what their browser remembers across reloads.

export class Refusal extends Error {
  constructor(status, { detail, reason }) {
    super(typeof detail === "string" ? detail : `HTTP ${status}`);
    Object.assign(this, { status, reason });
  }
}

const PICKS = ["draft", "lesson", "correction", "unsent"];

export class Student {
  memory = new Map(); // for when the browser refuses to store anything
  #generation = 0;

  constructor({ api, home, study }, onRetry) {
    Object.assign(this, { api, study, onRetry, prefix: `sumvote:${home}:` });
  }

  get token() {
    return this.recall("token");
  }

  recall(name) {
    if (this.memory.has(name)) return this.memory.get(name);
    try {
      return JSON.parse(localStorage.getItem(this.prefix + name));
    } catch {
      return PICKS.includes(name) ? history.state?.[this.#entry(name)] : null;
    }
  }

  remember(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      this.memory.delete(name);
    } catch {
      this.memory.set(name, value);
      // The tab's history still carries picks over a reload. The cookie carries the token.
      if (PICKS.includes(name)) history.replaceState({ ...history.state, [this.#entry(name)]: value }, "");
    }
  }

  #entry(name) {
    return `${name}:${this.token?.slice(0, 8)}`;
  }

  // Local storage and the server's cookie each stand in for the other.
  async restore() {
    if (this.token) return this.become(this.token);
    const { token } = await this.request("GET", `cookie/${this.study}`);
    if (!token) return;
    this.remember("token", token);
    await this.become(token);
  }

  async become(token) {
    if (token !== this.token) for (const name of [...PICKS, "claim", "seen"]) this.remember(name, null);
    this.remember("token", token);
    if (token) await this.request("PUT", "cookie");
  }

  async signOut() {
    await this.request("POST", "signout");
    await this.become(null);
  }

  // The browser chooses the token, so that joining twice, after a lost answer or from two tabs,
  // makes one student.
  claim() {
    const bytes = crypto.getRandomValues(new Uint8Array(20));
    const token = this.recall("claim") ?? [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    this.remember("claim", token);
    return token;
  }

  // The student of this study who has a token, or null.
  async identify(token) {
    const found = token && (await this.request("GET", "student", undefined, token).catch(() => null));
    return found?.study === this.study ? found : null;
  }

  // The study's pulse, or nothing: the next one is due in a moment.
  async pulse() {
    const answer = await this.#attempt("GET", `pulse/${this.study}`).catch(() => null);
    return answer?.status === 200 && answer.content;
  }

  // The requests under way are never answered, so nothing that awaits them goes on.
  abandon() {
    this.#generation += 1;
  }

  // Tries until the server answers. Every request is safe to repeat.
  async request(method, path, body, token = this.token) {
    const generation = this.#generation;
    for (let pause = 500; generation === this.#generation; pause = Math.min(2 * pause, 8000)) {
      const answer = await this.#attempt(method, path, body, token).catch(() => null);
      if (generation !== this.#generation) break;
      if (answer?.status === 200) return answer.content;
      if (answer && answer.status < 500 && answer.status !== 429) throw new Refusal(answer.status, answer.content);
      this.onRetry();
      await new Promise((resume) => {
        setTimeout(resume, pause * (0.5 + Math.random())); // a class must not return all at once
        addEventListener("online", resume, { once: true });
      });
    }
    return new Promise(() => {});
  }

  async #attempt(method, path, body, token) {
    const response = await fetch(this.api + path, {
      method,
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout?.(15000),
    });
    return { status: response.status, content: await response.json() }; // a Wi-Fi portal's page fails here
  }
}

// The teacher's preview: walks through the texts, and sends and stores nothing.
export class Rehearsal extends Student {
  memory = new Map([["token", "preview"]]);
  #done = 0;
  #answered = false;

  constructor(words, onRetry) {
    super(words, onRetry);
    this.path = words.preview;
  }

  recall(name) {
    return this.memory.get(name);
  }

  remember(name, value) {
    this.memory.set(name, value);
  }

  restore() {}

  async request(method, path, body) {
    if (path.startsWith("ballots/")) this.#done += 1;
    this.#answered ||= path === "consent";
    const work = await super.request("GET", this.path + this.#done, undefined, null);
    const asking = work.consent && !this.#answered;
    return { ...work, ...(asking && { status: "consent", text: null }), stored: body?.positions };
  }
}
