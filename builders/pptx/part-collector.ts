export type Parts = Map<string, string | Uint8Array>;

/**
 * Stands in for JSZip, by an alias in the build and in the tests. pptxgenjs then hands over its parts unzipped, ready
 * to be completed, which saves zipping, unzipping and zipping again.
 */
export default class PartCollector {
  private readonly parts: Parts = new Map();

  folder(): this {
    return this;
  }

  file(name: string, content: string, options?: { base64?: boolean }): void {
    this.parts.set(name, options?.base64 ? Buffer.from(content, 'base64') : content);
  }

  async generateAsync(): Promise<Parts> {
    return this.parts;
  }
}
