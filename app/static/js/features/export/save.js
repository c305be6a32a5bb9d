// Handing a file to the user.

/** The browser needs the address only until its download has begun. */
const KEPT_FOR = 60_000;

/** @param {Blob} content @param {string} name any text: browsers replace what a file's name cannot hold */
export function save(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FOR);
}

/** "loans.csv" gives "loans", and "C4.5" stays. @param {string} name */
export const stemOf = (name) => name.replace(/\.[a-z]\w{0,4}$/i, "").slice(0, 80);
