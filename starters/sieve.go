// A strategy for Bulls and Cows. Bullpen calls `guess` once for each position: the rules, and the
// guesses and answers so far. Calls come from many games, mixed, so keep nothing between them.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

func guess(position *Position) Code {
	// position.History      the turns so far, each with a Guess and an Answer (Bulls, Cows)
	// position.Candidates   the codes that could still be the secret, lowest first
	// position.Codes        all the possible secrets; a code is a slice of digits
	// position.Random(n)    a random number from 0 to n - 1
	// Score(guess, code)    the bulls and cows that a guess would get
	return position.Candidates[0]
}

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

type Code []int

type Rules struct {
	Length, Lowest, Highest int
	Repeats, LeadingZero    bool
}

type Answer struct{ Bulls, Cows int }

type Turn struct {
	Guess  Code
	Answer Answer
}

type Position struct {
	Rules      Rules
	Options    map[string]string
	History    []Turn
	Codes      []Code
	Candidates []Code
	seed       int
}

func (position *Position) Random(n int) int {
	position.seed = position.seed * 48271 % 2147483647
	return position.seed % n
}

func Score(guess, secret Code) Answer {
	bulls, shared := 0, 0
	used := 0 // a bit for each place of the secret that has been matched
	for i := range guess {
		if guess[i] == secret[i] {
			bulls++
		}
		for j := range secret {
			if guess[i] == secret[j] && used&(1<<j) == 0 {
				used |= 1 << j
				shared++
				break
			}
		}
	}
	return Answer{bulls, shared - bulls}
}

type server struct {
	rules   Rules
	options map[string]string
	codes   []Code
	known   []knownTurn
}

// Positions that come one after another share most of their turns, so the server keeps its work.
type knownTurn struct {
	text string
	left []Code
}

func (s *server) addCodes(start Code, used int) {
	if len(start) == s.rules.Length {
		s.codes = append(s.codes, append(Code{}, start...))
		return
	}
	for digit := s.rules.Lowest; digit <= s.rules.Highest; digit++ {
		if (s.rules.Repeats || used&(1<<digit) == 0) &&
			(s.rules.LeadingZero || len(start) > 0 || digit > 0) {
			s.addCodes(append(start, digit), used|1<<digit)
		}
	}
}

func (s *server) reply(numbers []int) (line string) {
	position := Position{Rules: s.rules, Options: s.options, Codes: s.codes, seed: numbers[0]}
	candidates := s.codes
	length := s.rules.Length
	for i := 0; i < numbers[1]; i++ {
		rest := numbers[2+i*(length+2):]
		turn := Turn{rest[:length:length], Answer{rest[length], rest[length+1]}}
		if text := fmt.Sprint(turn); i == len(s.known) || s.known[i].text != text {
			var left []Code
			for _, code := range candidates {
				if Score(turn.Guess, code) == turn.Answer {
					left = append(left, code)
				}
			}
			s.known = append(s.known[:i], knownTurn{text, left})
		}
		position.History = append(position.History, turn)
		candidates = s.known[i].left
	}
	position.Candidates = append([]Code{}, candidates...)
	defer func() {
		if cause := recover(); cause != nil {
			line = strings.ReplaceAll(fmt.Sprint("error ", cause), "\n", " ")
		}
	}()
	return "guess " + strings.Trim(fmt.Sprint(guess(&position)), "[]")
}

func main() {
	s := server{options: map[string]string{}}
	fmt.Println("bullpen 1")
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Split(lines.Text(), " ")
		numbers := make([]int, len(words)-1)
		for i, word := range words[1:] {
			numbers[i], _ = strconv.Atoi(word)
		}
		switch words[0] {
		case "option":
			s.options[words[1]] = strings.Join(words[2:], " ")
		case "rules":
			s.rules = Rules{numbers[0], numbers[1], numbers[2], numbers[3] == 1, numbers[4] == 1}
			s.addCodes(nil, 0)
			fmt.Println("ready")
		case "position":
			fmt.Println("\n" + s.reply(numbers))
		}
	}
}
