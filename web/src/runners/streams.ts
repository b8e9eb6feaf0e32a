// A worker's side of one run: what the program prints, and how it ends.

export interface Job {
  code: string;
  input: string;
  /** The most output that is allowed. */
  bytes: number;
}

export type News =
  | { kind: "start" }
  | { kind: "output"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "end"; end: string; errors: string }
  | { kind: "failure"; reason: string };

/** The first writes go out at once, so that they are not lost if the program then hangs. */
const PROMPT_WRITES = 5000;
const BATCH = 16_384;
const ERRORS_KEPT = 8192;

export class Streams {
  private pending: number[] = [];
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

  write(bytes: Uint8Array): void {
    if (this.hasEnded) return;
    bytes.subarray(0, this.bytesLeft + 1).forEach((byte) => this.pending.push(byte));
    this.bytesLeft -= bytes.length;
    if (this.bytesLeft < 0) this.end("output-limit");
    else if (++this.writes < PROMPT_WRITES || this.pending.length >= BATCH) this.flush();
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
    this.send({ kind: "output", bytes: new Uint8Array(this.pending.splice(0)) });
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
