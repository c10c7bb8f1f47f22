package syntax

// kind classifies a token. Soft keywords are names.
type kind uint8

const (
	tEOF   kind = iota
	tError      // where the scanner gave up
	tName
	tNumber
	tString
	tNewline
	tIndent
	tDedent
	tFStringStart
	tFStringMiddle
	tFStringEnd
	tTStringStart
	tTStringMiddle
	tTStringEnd
	tComment   // only when scanning for [Tokenize]
	tBlankLine // likewise: a newline that ends no statement

	tStray // a character that is no operator, such as $
	tLParen
	tRParen
	tLBracket
	tRBracket
	tLBrace
	tRBrace
	tComma
	tColon
	tSemi
	tDot
	tEllipsis
	tArrow
	tWalrus
	tAssign
	tBang
	tTilde
	tDiamond // <>

	// In the order of [CmpOp].
	tEq
	tNotEq
	tLt
	tLtE
	tGt
	tGtE

	// In the order of [Operator].
	tPlus
	tMinus
	tStar
	tAt
	tSlash
	tPercent
	tStarStar
	tLShift
	tRShift
	tPipe
	tCaret
	tAmp
	tSlashSlash
	tAugAssign // any of the above followed by =

	tFalse
	tNone
	tTrue
	tAnd
	tAs
	tAssert
	tAsync
	tAwait
	tBreak
	tClass
	tContinue
	tDef
	tDel
	tElif
	tElse
	tExcept
	tFinally
	tFor
	tFrom
	tGlobal
	tIf
	tImport
	tIn
	tIs
	tLambda
	tNonlocal
	tNot
	tOr
	tPass
	tRaise
	tReturn
	tTry
	tWhile
	tWith
	tYield
)

type token struct {
	Span
	start, end int32 // byte offsets into the source
	kind       kind
	depth      uint8 // brackets still open after this token
}

// wordKind returns the keyword that word spells, or tName.
func wordKind(word string) kind {
	switch word {
	case "False":
		return tFalse
	case "None":
		return tNone
	case "True":
		return tTrue
	case "and":
		return tAnd
	case "as":
		return tAs
	case "assert":
		return tAssert
	case "async":
		return tAsync
	case "await":
		return tAwait
	case "break":
		return tBreak
	case "class":
		return tClass
	case "continue":
		return tContinue
	case "def":
		return tDef
	case "del":
		return tDel
	case "elif":
		return tElif
	case "else":
		return tElse
	case "except":
		return tExcept
	case "finally":
		return tFinally
	case "for":
		return tFor
	case "from":
		return tFrom
	case "global":
		return tGlobal
	case "if":
		return tIf
	case "import":
		return tImport
	case "in":
		return tIn
	case "is":
		return tIs
	case "lambda":
		return tLambda
	case "nonlocal":
		return tNonlocal
	case "not":
		return tNot
	case "or":
		return tOr
	case "pass":
		return tPass
	case "raise":
		return tRaise
	case "return":
		return tReturn
	case "try":
		return tTry
	case "while":
		return tWhile
	case "with":
		return tWith
	case "yield":
		return tYield
	}
	return tName
}

var oneByteOperators = [128]kind{
	'(': tLParen, ')': tRParen, '[': tLBracket, ']': tRBracket, '{': tLBrace, '}': tRBrace,
	',': tComma, ':': tColon, ';': tSemi, '.': tDot, '=': tAssign, '!': tBang, '~': tTilde,
	'<': tLt, '>': tGt, '+': tPlus, '-': tMinus, '*': tStar, '@': tAt, '/': tSlash,
	'%': tPercent, '|': tPipe, '^': tCaret, '&': tAmp, '$': tStray, '?': tStray, '`': tStray,
}

// operatorAt returns the longest operator that s starts with, short of an
// augmented assignment, and its length. The kind is tEOF if there is none.
func operatorAt(s string) (kind, int) {
	switch s[:min(2, len(s))] {
	case "==":
		return tEq, 2
	case "!=":
		return tNotEq, 2
	case "<=":
		return tLtE, 2
	case ">=":
		return tGtE, 2
	case "<>":
		return tDiamond, 2
	case "<<":
		return tLShift, 2
	case ">>":
		return tRShift, 2
	case "**":
		return tStarStar, 2
	case "//":
		return tSlashSlash, 2
	case "->":
		return tArrow, 2
	case ":=":
		return tWalrus, 2
	case "..":
		if len(s) > 2 && s[2] == '.' {
			return tEllipsis, 3
		}
	}
	return oneByteOperators[s[0]], 1
}

func (k kind) isBinaryOperator() bool { return tPlus <= k && k <= tSlashSlash }

func (k kind) startsString() bool {
	return k == tString || k == tFStringStart || k == tTStringStart
}

func (k kind) startsExpression() bool {
	switch k {
	case tName, tNumber, tString, tFStringStart, tTStringStart, tLParen, tLBracket, tLBrace,
		tEllipsis, tPlus, tMinus, tTilde, tFalse, tNone, tTrue, tAwait, tLambda, tNot:
		return true
	}
	return false
}

func (k kind) startsStarExpression() bool { return k == tStar || k.startsExpression() }
