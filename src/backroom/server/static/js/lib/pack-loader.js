/** Begins each pack of modules that web/script_packs.py makes, and runs them as the browser would have. */

/** @typedef {(module: {url: string, import: (path: string) => Promise<object>}, ...imports: object[]) => Promise<object>} Body */

class PackedModules {
  /** @type {Map<string, {needs: string[], body: Body, running?: Promise<object>}>} By path under js/. */
  #modules = new Map();
  #edition = import.meta.url.replace(/\/packs\/.*/, "");

  /** @param {string} name @param {string[]} needs @param {Body} body */
  define(name, needs, body) {
    if (!this.#modules.has(name)) this.#modules.set(name, { needs, body });
  }

  /** Gives its exports. One that no pack has yet brought has a pack of its own. @param {string} name @returns {Promise<object>} */
  async run(name) {
    if (!this.#modules.has(name)) await import(`${this.#edition}/packs/${name}`);
    const module = this.#modules.get(name);
    if (!module) throw new Error(`There is no script ${name}.`);
    const [folder, url] = [`${this.#edition}/js/`, `${this.#edition}/js/${name}`];
    const self = {
      url,
      import: (/** @type {string} */ path) => this.run(new URL(path, url).href.slice(folder.length)),
    };
    module.running ??= Promise.all(module.needs.map((other) => this.run(other))).then((imports) =>
      module.body(self, ...imports),
    );
    return module.running;
  }
}

/** @type {typeof globalThis & {packedModules?: PackedModules}} All of a page's packs share one. */
const page = globalThis;
export const packed = (page.packedModules ??= new PackedModules());
