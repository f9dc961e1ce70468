// What answers are made of, and what a hard mode asks after one. The other scripts hold an answer as a
// number, and ask this one. Those numbers are the ids of engine/game/answers.hpp, so both sides put
// answers in the same order. tests/cli/page_game_test.cpp checks this.

/** A mark is an index into these. */
const markLetters = '-CB';
const markNames = ['miss', 'cow', 'bull'];
const [missMark, cowMark, bullMark] = [0, 1, 2];

/** Scoring runs millions of times, so it reuses these arrays. */
const spareRows = { guess: [0], secret: [0], marks: [0] };

/** @param {Rules} rules */
function hasMarks(rules) {
  return rules.answer === 'marks';
}

/** @param {number} bulls @param {number} cows @param {Rules} rules */
function answerOfCounts(bulls, cows, { length }) {
  return bulls * Math.max(9, length + 1) + cows;
}

/** @param {number} answer @param {Rules} rules */
function countsOfAnswer(answer, rules) {
  const oneBull = answerOfCounts(1, 0, rules);
  return { bulls: Math.floor(answer / oneBull), cows: answer % oneBull };
}

/** @param {WrittenTurn} turn @param {Rules} rules */
function answerOf({ bulls, cows, marks }, rules) {
  return marks ? answerOfKey(marks, rules) : answerOfCounts(bulls, cows, rules);
}

/**
 * Reads a key of the engine's JSON, such as "1,2" or "BC--C", or what `answerKey` returns.
 * @param {string} key @param {Rules} rules
 */
function answerOfKey(key, rules) {
  if (hasMarks(rules)) {
    return [...key.toUpperCase()].reduce((id, letter) => 3 * id + Math.max(missMark, markLetters.indexOf(letter)), 0);
  }
  if (key === 'correct') return answerOfCounts(rules.length, 0, rules);
  const [first, second] = key.split(/\D/).map(Number);
  return rules.answer === 'shared' ? first : answerOfCounts(first, second ?? 0, rules);
}

/**
 * For an address, such as "1b2c", or "bcmmc" for marks. It has only letters and digits.
 * @param {number} answer @param {Rules} rules
 */
function answerKey(answer, rules) {
  return answerText(answer, rules).replace(' ', '').replaceAll('-', 'm').toLowerCase();
}

/**
 * Such as "1B 2C", "BC--C", "3" or "2B".
 * @param {number} answer @param {Rules} rules
 */
function answerText(answer, rules) {
  if (hasMarks(rules)) return answer.toString(3).padStart(rules.length, '0').replace(/./g, (mark) => markLetters[Number(mark)]);
  const { bulls, cows } = countsOfAnswer(answer, rules);
  if (rules.answer === 'shared') return bulls > 0 ? 'correct' : String(cows);
  return rules.answer === 'bulls' ? `${bulls}B` : `${bulls}B ${cows}C`;
}

/**
 * Such as "1 bull and 2 cows". It is fit to be read aloud.
 * @param {number} answer @param {Rules} rules
 */
function answerWords(answer, rules) {
  if (hasMarks(rules)) return [...answerText(answer, rules)].map((letter) => markNames[markLetters.indexOf(letter)]).join(', ');
  const { bulls, cows } = countsOfAnswer(answer, rules);
  if (rules.answer === 'shared') return `${bulls + cows} in common`;
  return counted(bulls, 'bull') + (rules.answer === 'bulls' ? '' : ` and ${counted(cows, 'cow')}`);
}

/**
 * Returns the mark of each place, in an array that the next call overwrites.
 * @param {Code} guess @param {Code} secret @param {Rules} rules
 */
function markPlaces(guess, secret, rules) {
  const { length, cowsAnywhere } = rules;
  const { marks } = spareRows;
  const guessed = symbolsOf(guess, rules, spareRows.guess);
  const hidden = symbolsOf(secret, rules, spareRows.secret);
  let used = 0; // This has a bit for each place of the secret that a mark has used.
  let present = 0; // A symbol whose bit is clear is not in the secret. Symbols may share a bit.
  for (let place = 0; place < length; ++place) {
    const isBull = guessed[place] === hidden[place];
    marks[place] = isBull ? bullMark : missMark;
    if (isBull) used |= 1 << place;
    present |= 1 << hidden[place];
  }
  for (let place = 0; place < length; ++place) {
    if (marks[place] === bullMark || !(present >> guessed[place] & 1)) continue;
    for (let other = 0; other < length; ++other) {
      if (guessed[place] === hidden[other] && (cowsAnywhere || !(used >> other & 1))) {
        marks[place] = cowMark;
        used |= 1 << other;
        break;
      }
    }
  }
  return marks;
}

/** @param {Code} guess @param {Code} secret @param {Rules} rules */
function score(guess, secret, rules) {
  const marks = markPlaces(guess, secret, rules);
  let id = 0;
  let bulls = 0;
  let cows = 0;
  for (let place = 0; place < rules.length; ++place) {
    id = 3 * id + marks[place];
    bulls += Number(marks[place] === bullMark);
    cows += Number(marks[place] === cowMark);
  }
  if (hasMarks(rules)) return id;
  if (rules.answer === 'shared' && guess !== secret) return answerOfCounts(0, bulls + cows, rules);
  return answerOfCounts(bulls, rules.answer === 'bulls' ? 0 : cows, rules);
}

/**
 * Says for each symbol of the guess how the answer counts it. `mark` is "bull", "cow" or "miss".
 * @param {Code} guess @param {Code} secret @param {Rules} rules
 */
function marksOf(guess, secret, rules) {
  return markPlaces(guess, secret, rules).slice(0, rules.length).map((own) => {
    const isShared = rules.answer === 'shared' && own !== missMark && guess !== secret;
    const mark = markNames[isShared ? cowMark : rules.answer === 'bulls' && own === cowMark ? missMark : own];
    return { mark, words: isShared ? 'in common' : mark };
  });
}

/**
 * Returns nothing if the candidates aren't known.
 * @param {Uint32Array | undefined} candidates @param {Code} guess @param {Code} secret @param {Rules} rules
 */
function candidatesAfter(candidates, guess, secret, rules) {
  const answer = score(guess, secret, rules);
  return candidates?.filter((code) => score(guess, code, rules) === answer);
}

/**
 * Returns a sentence that says which rule the text breaks, or empty text if it is a legal guess.
 * @param {string} text @param {GamePosition} position @param {Rules} rules
 */
function whyNoGuess(text, position, rules) {
  const why = whyNoFirstGuess(text, rules);
  if (why || !rules.hardMode) return why;
  for (const { guess, answer } of position) {
    const turn = `“${codeText(guess, rules)}” (${answerText(answer, rules)})`;
    const hint = hasMarks(rules) && ignoredHint(text, codeText(guess, rules), answerText(answer, rules), rules);
    if (hint) return `“${text}” ignores a hint of ${turn}: in hard mode, it must ${hint}.`;
    if (rules.hardMode === 'strict' && score(guess, codeOf(text, rules), rules) !== answer) {
      return `“${text}” doesn’t fit the answer to ${turn}, as hard mode requires.`;
    }
  }
  return '';
}

/**
 * Returns what the text must do to use the marks of an earlier guess, or empty text if it does.
 * @param {string} text @param {string} earlier @param {string} marks @param {Rules} rules
 */
function ignoredHint(text, earlier, marks, rules) {
  const [own, symbols] = [[...text], [...earlier]];
  const moved = symbols.findIndex((symbol, place) => marks[place] === 'B' && own[place] !== symbol);
  if (moved >= 0) return `have “${symbols[moved]}” in place ${moved + 1}`;
  for (const symbol of symbols) {
    const marked = symbols.filter((each, place) => each === symbol && marks[place] !== '-').length;
    const needed = rules.cowsAnywhere ? Math.min(marked, 1) : marked;
    if (own.filter((each) => each === symbol).length < needed) {
      return `contain “${symbol}”${needed > 1 ? ` ${needed} times` : ''}`;
    }
  }
  return '';
}
