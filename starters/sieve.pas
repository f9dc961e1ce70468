// A strategy for Bulls and Cows. Bullpen calls Guess once for each position: the rules, and the
// guesses and answers so far. Calls come from many games, mixed, so keep nothing between them.
// You only have to change the function Guess.
program Strategy;

{$mode objfpc}{$H+}{$rangechecks on}

uses SysUtils;

type
  TCode = array of Integer; // its digits, counted from 0
  TCodes = array of TCode;
  TRules = record
    Length, Lowest, Highest: Integer;
    Repeats, LeadingZero: Boolean;
  end;
  TAnswer = record
    Bulls, Cows: Integer;
  end;
  TTurn = record
    Guess: TCode;
    Answer: TAnswer;
  end;
  TPosition = record
    Rules: TRules;
    Options: array of string; // each is a name, a space and a value
    History: array of TTurn;
    Codes, Candidates: TCodes;
  end;

function Score(const Guess, Secret: TCode): TAnswer; forward;

function Guess(const Position: TPosition): TCode;
begin
  // Position.History      the turns so far, each with a Guess and an Answer (Bulls, Cows)
  // Position.Candidates   the codes that could still be the secret, lowest first
  // Position.Codes        all the possible secrets
  // Random(N)             a random number from 0 to N - 1; don't call Randomize
  // Score(Guess, Code)    the bulls and cows that a guess would get
  Result := Position.Candidates[0];
end;

// You don't have to change the code below. It talks to Bullpen (see docs/position-servers.md).

var
  Current: TPosition;
  // The turns of the last position, and the candidates after each of them.
  KnownTurns: array of string;
  KnownCandidates: array of TCodes;

function Score(const Guess, Secret: TCode): TAnswer;
var
  I, J: Integer;
  Used: set of 0..31 = []; // the places of the secret that have been matched
begin
  Result := Default(TAnswer);
  for I := 0 to High(Guess) do
  begin
    Inc(Result.Bulls, Ord(Guess[I] = Secret[I]));
    for J := 0 to High(Secret) do
      if (Guess[I] = Secret[J]) and not (J in Used) then
      begin
        Include(Used, J);
        Inc(Result.Cows);
        Break;
      end;
  end;
  Dec(Result.Cows, Result.Bulls);
end;

procedure Append(var Codes: TCodes; var Count: Integer; const Code: TCode);
begin
  if Count = Length(Codes) then
    SetLength(Codes, 2 * Count + 1);
  Codes[Count] := Code;
  Inc(Count);
end;

procedure AddCodes(const Start: TCode; Used: QWord; var Count: Integer);
var
  Digit: Integer;
begin
  if Length(Start) = Current.Rules.Length then
    Append(Current.Codes, Count, Start)
  else
    for Digit := Current.Rules.Lowest to Current.Rules.Highest do
      if (Current.Rules.Repeats or not Odd(Used shr Digit)) and
        (Current.Rules.LeadingZero or (Start <> nil) or (Digit > 0)) then
        AddCodes(Concat(Start, [Digit]), Used or (QWord(1) shl Digit), Count);
end;

procedure ReadRules(const Words: TStringArray);
var
  Count: Integer = 0;
begin
  Current.Rules.Length := StrToInt(Words[1]);
  Current.Rules.Lowest := StrToInt(Words[2]);
  Current.Rules.Highest := StrToInt(Words[3]);
  Current.Rules.Repeats := Words[4] = '1';
  Current.Rules.LeadingZero := Words[5] = '1';
  AddCodes(nil, 0, Count);
  SetLength(Current.Codes, Count);
end;

function CodesThatFit(const Codes: TCodes; const Turn: TTurn): TCodes;
var
  Code: TCode;
  Count: Integer = 0;
begin
  Result := nil;
  for Code in Codes do
    with Score(Turn.Guess, Code) do
      if (Bulls = Turn.Answer.Bulls) and (Cows = Turn.Answer.Cows) then
        Append(Result, Count, Code);
  SetLength(Result, Count);
end;

procedure ReadPosition(const Words: TStringArray);
var
  Size, First, I, Place: Integer;
  Turn: TTurn;
  Line: string;
begin
  RandSeed := StrToInt(Words[1]);
  Size := Current.Rules.Length;
  Current.History := nil;
  Current.Candidates := Current.Codes;
  for I := 0 to StrToInt(Words[2]) - 1 do
  begin
    First := 3 + I * (Size + 2);
    Turn := Default(TTurn);
    SetLength(Turn.Guess, Size);
    for Place := 0 to Size - 1 do
      Turn.Guess[Place] := StrToInt(Words[First + Place]);
    Turn.Answer.Bulls := StrToInt(Words[First + Size]);
    Turn.Answer.Cows := StrToInt(Words[First + Size + 1]);
    // Positions that come one after another share most of their turns, so this keeps its work.
    Line := string.Join(' ', Copy(Words, First, Size + 2));
    if (I = Length(KnownTurns)) or (KnownTurns[I] <> Line) then
    begin
      SetLength(KnownTurns, I + 1);
      SetLength(KnownCandidates, I + 1);
      KnownTurns[I] := Line;
      KnownCandidates[I] := CodesThatFit(Current.Candidates, Turn);
    end;
    Current.History := Concat(Current.History, [Turn]);
    Current.Candidates := KnownCandidates[I];
  end;
  Current.Candidates := Copy(Current.Candidates);
end;

function Reply: string;
var
  Digit: Integer;
begin
  try
    Result := 'guess';
    for Digit in Guess(Current) do
      Result := Result + ' ' + IntToStr(Digit);
  except
    on Failure: Exception do
      Result := 'error ' + Failure.Message;
  end;
end;

var
  Line: string;
begin
  WriteLn('bullpen 1');
  while not Eof do
  begin
    ReadLn(Line);
    case Line.Split(' ')[0] of
      'option': Current.Options := Concat(Current.Options, [Line.Substring(Length('option '))]);
      'rules':
      begin
        ReadRules(Line.Split(' '));
        WriteLn('ready');
      end;
      'position':
      begin
        ReadPosition(Line.Split(' '));
        WriteLn(LineEnding + Reply);
      end;
    end;
  end;
end.
