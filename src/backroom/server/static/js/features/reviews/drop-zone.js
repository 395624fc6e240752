/** The files that are dropped on a page or chosen there, with all that is in any folder. */

import { byId } from "../../lib/dom.js";

/** @typedef {{file: File, name: string, isInFolder: boolean}} Brought */

/** @param {FileSystemEntry} entry @returns {Promise<Brought[]>} */
async function filesUnder(entry, isInFolder = false) {
  if (entry.isFile) {
    const file = await new Promise((found, fail) => /** @type {FileSystemFileEntry} */ (entry).file(found, fail));
    return [{ file, name: entry.fullPath.slice(1), isInFolder }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((found, fail) => reader.readEntries(found, fail));
    if (!some.length) return files;
    for (const inner of some) files.push(...(await filesUnder(inner, true)));
  }
}

/** @param {File} file @returns {Brought} */
const chosen = (file) => ({
  file,
  name: file.webkitRelativePath || file.name,
  isInFolder: Boolean(file.webkitRelativePath),
});

/** For the page's drop zone and its two buttons. @param {(files: Brought[]) => unknown} take @param {(error: unknown) => unknown} fail */
export function listenForFiles(take, fail) {
  for (const id of ["file", "folder"]) {
    const input = /** @type {HTMLInputElement} */ (byId(id));
    input.addEventListener("change", () => {
      take([...(input.files ?? [])].map(chosen));
      input.value = "";
    });
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      byId("drop").classList.toggle("ready", type === "dragover");
      if (type !== "drop") return;
      const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
      const found = items.map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry ? filesUnder(entry) : [chosen(/** @type {File} */ (item.getAsFile()))];
      });
      Promise.all(found).then((lists) => take(lists.flat()), fail);
    });
  }
}
