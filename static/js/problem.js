// A failure that the page has words for: `code` names a `data-problem` in the capture template.
export class Problem extends Error {
  constructor(code, options) {
    super(code, options);
    this.code = code;
  }
}
