// A worker's side of one run: what the program prints, and how it ends.

export interface Job {
  code: string;
  input: string;
  /** The most output that is allowed. */
  bytes: number;
}

export type News =
  | { kind: "start" }
  | { kind: "output"; parts: BlobPart[] }
  | { kind: "end"; end: string; errors: string }
  | { kind: "failure"; reason: string };

/** The first writes go out at once, so that they are not lost if the program then hangs. */
const PROMPT_WRITES = 2000;
const BATCH = 1000;
const ERRORS_KEPT = 8192;

export class Streams {
  private readonly parts: BlobPart[] = [];
  private text = "";
  private writes = 0;
  private errors = "";
  private hasEnded = false;

  constructor(
    private readonly port: MessagePort,
    private bytesLeft: number,
  ) {}

  send(news: News): void {
    if (!this.hasEnded) this.port.postMessage(news);
  }

  write(part: Uint8Array | string): void {
    if (this.hasEnded) return;
    if (typeof part === "string") this.text += part;
    else this.parts.push(this.takeText(), new Uint8Array(part));
    this.bytesLeft -= part.length;
    if (this.bytesLeft < 0) this.end("output-limit");
    else if (++this.writes < PROMPT_WRITES || this.writes % BATCH === 0) this.flush();
  }

  writeError(text: string): void {
    this.errors = (this.errors + text).slice(-ERRORS_KEPT);
  }

  /** Only the first end counts, and nothing that is printed after it. */
  end(end: string): void {
    this.flush();
    this.send({ kind: "end", end, errors: this.errors });
    this.hasEnded = true;
  }

  private flush(): void {
    this.send({ kind: "output", parts: [...this.parts.splice(0), this.takeText()] });
  }

  private takeText(): string {
    const { text } = this;
    this.text = "";
    return text;
  }
}

export function serve(run: (job: Job, streams: Streams) => Promise<void> | void): void {
  onmessage = async ({ data, ports: [port] }: MessageEvent<Job>) => {
    if (!port) return;
    const streams = new Streams(port, data.bytes);
    try {
      await run(data, streams);
    } catch (error) {
      streams.send({ kind: "failure", reason: String(error) });
    }
  };
}
