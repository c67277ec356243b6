// A student's link to the server, and what their browser remembers across reloads.

export class Refusal extends Error {
  constructor(status, detail) {
    super(typeof detail === "string" ? detail : `HTTP ${status}`);
    this.status = status;
  }
}

export class Student {
  #fallback = new Map(); // where the browser refuses to store anything

  constructor({ api, study }) {
    this.api = api;
    this.prefix = `sumvote:${api}:${study}:`;
  }

  recall(name) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + name)) ?? this.#fallback.get(name);
    } catch {
      return this.#fallback.get(name);
    }
  }

  remember(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
    } catch {
      this.#fallback.set(name, value);
    }
  }

  // Tries until the server answers. Repeating a ballot is safe: the server stores it once.
  async request(method, path, body, onRetry) {
    for (let pause = 500; ; pause = Math.min(2 * pause, 8000)) {
      const answer = await this.#attempt(method, path, body).catch(() => null);
      if (answer?.status === 200) return answer.content;
      if (answer && answer.status < 500 && answer.status !== 429) {
        throw new Refusal(answer.status, answer.content.detail);
      }
      onRetry();
      await new Promise((resume) => {
        setTimeout(resume, pause * (0.5 + Math.random())); // a class must not return all at once
        addEventListener("online", resume, { once: true });
      });
    }
  }

  async #attempt(method, path, body) {
    const token = this.recall("token");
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
