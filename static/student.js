// A student's link to the server, and what their browser remembers across reloads.

export class Refusal extends Error {
  constructor(status, { detail, reason }) {
    super(typeof detail === "string" ? detail : `HTTP ${status}`);
    Object.assign(this, { status, reason });
  }
}

export class Student {
  memory = new Map(); // for when the browser refuses to store anything
  stored = true;

  constructor({ api, home }) {
    this.api = api;
    this.prefix = `sumvote:${home}:`;
  }

  recall(name) {
    if (this.memory.has(name) || !this.stored) return this.memory.get(name);
    try {
      return JSON.parse(localStorage.getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  remember(name, value) {
    try {
      if (this.stored) return localStorage.setItem(this.prefix + name, JSON.stringify(value));
    } catch {
      // kept in memory instead
    }
    this.memory.set(name, value);
  }

  become(token) {
    if (token && token === this.recall("token")) return;
    for (const name of ["draft", "correction", "unsent", "claim"]) this.remember(name, null);
    this.remember("token", token);
  }

  // The browser chooses the token, so that joining twice, after a lost answer or from two tabs,
  // makes one student.
  claim() {
    const bytes = crypto.getRandomValues(new Uint8Array(20));
    const token = this.recall("claim") ?? [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    this.remember("claim", token);
    return token;
  }

  isKnown(token, onRetry) {
    return this.request("GET", "next", undefined, onRetry, token).then(Boolean, () => false);
  }

  // Tries until the server answers. Every request is safe to repeat.
  async request(method, path, body, onRetry, token = this.recall("token")) {
    for (let pause = 500; ; pause = Math.min(2 * pause, 8000)) {
      const answer = await this.#attempt(method, path, body, token).catch(() => null);
      if (answer?.status === 200) return answer.content;
      if (answer && answer.status < 500 && answer.status !== 429) throw new Refusal(answer.status, answer.content);
      onRetry();
      await new Promise((resume) => {
        setTimeout(resume, pause * (0.5 + Math.random())); // a class must not return all at once
        addEventListener("online", resume, { once: true });
      });
    }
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
  stored = false;
  #shown = -1;

  constructor(words) {
    super(words);
    this.path = words.preview;
  }

  async request(method, path, body, onRetry) {
    if (path !== "consent") this.#shown += 1;
    const work = await super.request("GET", this.path + this.#shown, undefined, onRetry);
    const asking = path === "join" && work.consent;
    return { ...work, ...(asking && { status: "consent", text: null }), done: 0, stored: body?.positions };
  }
}
