/** A page is past a limit. Pass such a page on as it is. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  /** The option to raise, such as `maxHeldBytes`. */
  readonly limit: string;
  /** What that option was set to. */
  readonly value: number;

  constructor(message: string, limit: string, value: number) {
    super(message);
    this.limit = limit;
    this.value = value;
  }
}

/** A mistake in a mapping. */
export class MappingError extends Error {
  override readonly name = "MappingError";
  /** The mistake's line in the file, from 1, if it has one. */
  readonly line: number | null;

  constructor(message: string, line: number | null = null) {
    super(message);
    this.line = line;
  }
}
