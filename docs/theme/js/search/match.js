// Search by substring, which suits Japanese: 微分 finds 偏微分, with no dictionary to download.

/** @typedef {{title: string, text: string, terms: string[]}} Folded */

const KANJI = /\p{sc=Han}/u;
// A change of script is the nearest thing that Japanese has to a space.
const WORD =
  /\d?\p{sc=Han}[\d\p{sc=Han}]*|[ァ-ヶー]+|[ぁ-ゖー]+|[^\p{sc=Han}ぁ-ヶー\p{P}\p{S}\s]+/gu;

/** Folds case, hyphens and katakana, so that ユウド is ゆうど, and keeps each letter's place.
 * @param {string} text */
export const fold = (text) =>
  text.toLowerCase().replace(/[-–−]/g, " ")
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

/** The words of a question such as 尤度とは, without its particles. @param {string} query */
function keywords(query) {
  const words = query.match(WORD) ?? [];
  const weighty = words.filter((word) => !/^[ぁ-ゖー]+$/.test(word));
  return (weighty.length ? weighty : words).filter((word) => word.length > 1);
}

/** How many letters must be added, dropped, changed or swapped. @param {string} a @param {string} b */
function distance(a, b) {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 0; i < a.length; i++) {
    const row = rows[i + 1] = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swap = a[i] === b[j - 1] && a[i - 1] === b[j] ? rows[i - 1][j - 1] + 1 : Infinity;
      row.push(Math.min(row[j] + 1, rows[i][j + 1] + 1, rows[i][j] + Number(a[i] !== b[j]), swap));
    }
  }
  return rows[a.length][b.length];
}

/** Every word on the site: the commonest first. The glossary's get a head start.
 * @param {{title: string, text: string, terms: string[]}[]} sections */
export function vocabulary(sections) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  const inGlossary = new Set();
  for (const { title, text, terms } of sections) {
    for (const word of `${title} ${text}`.toLowerCase().match(WORD) ?? []) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    for (const term of terms.flatMap((term) => [term, ...term.split(" ")])) {
      counts.set(term.toLowerCase(), (counts.get(term.toLowerCase()) ?? 0) + 20);
      inGlossary.add(term.toLowerCase());
    }
  }
  return [...counts].filter(([word]) => word.length > 1).sort((a, b) => b[1] - a[1])
    .map(([word]) => ({ word, folded: fold(word), isTerm: inGlossary.has(word) }));
}

/** What a word that is nowhere on the site may stand for: a slip, or terms run together.
 * @param {string} typed @param {ReturnType<typeof vocabulary>} known */
function meant(typed, known) {
  // A wrong conversion, as in 普遍分散, changes whole kanji, so each counts for less.
  const allowed = Math.min(2, Math.floor(typed.length / (KANJI.test(typed) ? 2 : 3.5)));
  /** @param {{folded: string}} entry */
  const isResized = ({ folded }) => Number(KANJI.test(typed) && folded.length !== typed.length);
  const near = known.filter(({ folded }) => Math.abs(folded.length - typed.length) <= allowed)
    .map((entry) => ({ ...entry, cost: distance(typed, entry.folded) }))
    .filter(({ cost }) => cost <= allowed)
    .sort((a, b) => a.cost - b.cost || isResized(a) - isResized(b));
  if (near.length) return [near[0].word];
  const inside = known.filter(({ folded, isTerm }) =>
    isTerm && !/^[ -~]{0,3}$/.test(folded) && typed.includes(folded)
  ).map(({ word }) => word);
  return inside.filter((word) => !inside.some((other) => other !== word && other.includes(word)));
}

/** Matches a word anywhere, but a short Latin one such as SD only where a word starts.
 * @param {string} word */
export const pattern = (word) =>
  (/^[a-z]{1,3}\b/.test(word) ? "\\b" : "") +
  word.replace(/[^\p{L}\p{N}\s]/gu, "\\$&").replace(/\s+/g, "\\s+")
    .replace(/([a-z]{4})s$/, "$1s?"); // a plural finds its singular

/** How well each section matches a word. A rare word counts for more.
 * @param {{folded: Folded}[]} sections @param {string} word */
function weights(sections, word) {
  const regex = new RegExp(pattern(word));
  const points = sections.map(({ folded: { title, text, terms } }) =>
    30 * Number(terms.some((term) => regex.test(term))) + 20 * Number(regex.test(title)) +
    text.split(regex, 11).length - 1
  );
  const count = points.filter(Boolean).length || 1;
  return points.map((value) => value / Math.sqrt(count));
}

/** The sections that have every word, or as many as any has, best first.
 * @template {{folded: Folded}} T @param {T[]} sections @param {string[]} words */
function rank(sections, words) {
  const table = words.map((word) => weights(sections, word));
  const scored = sections.map((section, i) => {
    const found = table.map((column) => column[i]).filter(Boolean);
    const taughtHere = section.folded.terms.includes(words.join(" "));
    const points = found.reduce((a, b) => a + b, 1000 * Number(taughtHere));
    return { section, points, count: found.length };
  });
  const most = Math.max(...scored.map(({ count }) => count));
  const hits = scored.filter(({ count }) => count && count === most)
    .sort((a, b) => b.points - a.points).map(({ section }) => section);
  return { hits, words, isWhole: most === words.length };
}

/** The hits for a query. `instead` gives the words searched for, if they are not those typed.
 * @template {{folded: Folded}} T
 * @param {T[]} sections @param {ReturnType<typeof vocabulary>} known @param {string} query */
export function find(sections, known, query) {
  query = query.normalize("NFKC").slice(0, 100);
  const exact = rank(sections, query.split(/\s+/).map(fold).filter((word) => word.trim()));
  if (exact.isWhole) return { ...exact, instead: "" };
  const words = keywords(query).flatMap((word) =>
    weights(sections, fold(word)).some(Boolean) ? [word] : meant(fold(word), known)
  );
  const instead = words.join(" ");
  return { ...rank(sections, words.map(fold)), instead: instead === query ? "" : instead };
}
