// As much of a WebSocket as the client uses. It speaks the table's protocol, by asking the worker.

import { holderOf, offerHandOver, withdrawHandOver } from "./hand-over.js";
import { changes, request } from "./requests.js";

const HEARTBEAT_SECONDS = 15;

export class TableSocket {
  #id;
  #holder; // A socket keeps its seat, so no seat's steps are added to another's log.
  #first;
  #timer;
  #isPushDue = false;
  #work = Promise.resolve();
  #closing = new AbortController();

  constructor(id) {
    this.#id = id;
    this.#holder = holderOf(id);
    this.#queue(() => this.onopen?.());
  }

  send(text) {
    const frame = JSON.parse(text);
    if (this.#first) return this.#queue(() => this.#move(frame));
    this.#first = frame;
    changes.addEventListener("change", () => this.#wake(), { signal: this.#closing.signal });
    this.#wake();
  }

  close() {
    this.#closing.abort();
    clearTimeout(this.#timer);
    withdrawHandOver(this);
  }

  get #isClosed() {
    return this.#closing.signal.aborted;
  }

  #queue(job) {
    this.#work = this.#work.then(() => !this.#isClosed && job()).catch(reportError);
  }

  async #post(route, fields) {
    const [path, body] = [`matches/${this.#id}/${route}`, JSON.stringify(fields)];
    return (await request({ method: "POST", path, body, holder: this.#holder })).json();
  }

  #tell(frame) {
    if (!this.#isClosed) this.onmessage?.({ data: JSON.stringify(frame) });
  }

  async #move(move) {
    this.#tell({ key: move.key, ...(await this.#post("actions", move)) });
  }

  #wake() {
    if (!this.#isPushDue) this.#queue(() => this.#push());
    this.#isPushDue = true;
  }

  async #push() {
    this.#isPushDue = false;
    const { next_holder: next, due_in: dueIn, ...frame } = await this.#post("live", this.#first);
    this.#tell(frame);
    if (!frame.table || this.#isClosed) return;
    this.#first.revision = frame.revision;
    offerHandOver(this, { id: this.#id, table: frame.table, next });
    clearTimeout(this.#timer);
    const isDue = dueIn !== null && dueIn < HEARTBEAT_SECONDS;
    const then = () => (isDue ? this.#queue(() => this.#advance()) : this.#wake());
    this.#timer = setTimeout(then, 1000 * (isDue ? dueIn : HEARTBEAT_SECONDS));
  }

  async #advance() {
    const answer = await this.#post("advance", {});
    if (answer.code) this.#tell(answer);
    else this.#wake();
  }
}
