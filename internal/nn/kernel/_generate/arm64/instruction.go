package main

import "fmt"

// An instruction sets dst from a and b.
type instruction func(dst, a, b vector) vector

// word writes an instruction as a number, because Go's assembler knows few of
// the vector ones. The syntax is ARM's, with a verb for each register's number.
func word(opcode uint32, syntax string, dst, a, b vector) vector {
	emit(fmt.Sprintf("WORD $0x%08x // ", opcode|uint32(b<<16|a<<5|dst)) + fmt.Sprintf(syntax, int(dst), int(a), int(b)))
	return dst
}

// binary is an instruction whose three registers have the same lanes.
func binary(name, lanes string, opcode uint32) instruction {
	syntax := fmt.Sprintf("%s v%%d.%s, v%%d.%[2]s, v%%d.%[2]s", name, lanes)
	return func(dst, a, b vector) vector { return word(opcode, syntax, dst, a, b) }
}

func unary(syntax string, opcode uint32) func(dst, a vector) vector {
	return func(dst, a vector) vector { return word(opcode, syntax, dst, a, 0) }
}

var (
	fadd   = binary("fadd", "4s", 0x4e20d400)
	fsub   = binary("fsub", "4s", 0x4ea0d400)
	fmul   = binary("fmul", "4s", 0x6e20dc00)
	fdiv   = binary("fdiv", "4s", 0x6e20fc00)
	fmax   = binary("fmax", "4s", 0x4e20f400)
	fmaxnm = binary("fmaxnm", "4s", 0x4e20c400) // passes over NaN
	fmin   = binary("fmin", "4s", 0x4ea0f400)
	fmla   = binary("fmla", "4s", 0x4e20cc00) // dst += a·b
	fmls   = binary("fmls", "4s", 0x4ea0cc00) // dst −= a·b
	fcmeq  = binary("fcmeq", "4s", 0x4e20e400)
	fcmgt  = binary("fcmgt", "4s", 0x6ea0e400)
	iadd   = binary("add", "4s", 0x4ea08400)
	addp   = binary("addp", "4s", 0x4ea0bc00) // adds neighbouring lanes, first a's and then b's
	umin   = binary("umin", "4s", 0x6ea06c00)

	// These combine neighbouring lanes, first a's and then b's.
	faddp   = binary("faddp", "4s", 0x6e20d400)
	fmaxp   = binary("fmaxp", "4s", 0x6e20f400)
	fmaxnmp = binary("fmaxnmp", "4s", 0x6e20c400)
	uminp   = binary("uminp", "4s", 0x6ea0ac00)

	and = binary("and", "16b", 0x4e201c00)
	orr = binary("orr", "16b", 0x4ea01c00)
	orn = binary("orn", "16b", 0x4ee01c00) // a | ^b
	eor = binary("eor", "16b", 0x6e201c00)

	evenBytes   = binary("uzp1", "16b", 0x4e001800)
	evenInt16   = binary("uzp1", "8h", 0x4e401800)
	firstHalves = binary("zip1", "2d", 0x4ec03800)

	fabs   = unary("fabs v%[1]d.4s, v%[2]d.4s", 0x4ea0f800)
	fsqrt  = unary("fsqrt v%[1]d.4s, v%[2]d.4s", 0x6ea1f800)
	scvtf  = unary("scvtf v%[1]d.4s, v%[2]d.4s", 0x4e21d800)
	fcvtns = unary("fcvtns v%[1]d.4s, v%[2]d.4s", 0x4e21a800) // ties go to even

	// saddlp adds neighbouring int16 into int32.
	saddlp = unary("saddlp v%[1]d.4s, v%[2]d.8h", 0x4e602800)

	// These add to dst's int16 the products of the bytes in the first halves of a and b, and in the second.
	smlal = [2]instruction{
		func(dst, a, b vector) vector { return word(0x0e208000, "smlal v%d.8h, v%d.8b, v%d.8b", dst, a, b) },
		func(dst, a, b vector) vector { return word(0x4e208000, "smlal2 v%d.8h, v%d.16b, v%d.16b", dst, a, b) },
	}

	nibblesUp   = unary("shl v%[1]d.16b, v%[2]d.16b, #4", 0x4f0c5400)
	nibblesDown = unary("sshr v%[1]d.16b, v%[2]d.16b, #4", 0x4f0c0400)

	// These extend the signs of a vector's first half, and of its second.
	widenBytes = [2]func(dst, a vector) vector{
		unary("sxtl v%[1]d.8h, v%[2]d.8b", 0x0f08a400), unary("sxtl2 v%[1]d.8h, v%[2]d.16b", 0x4f08a400),
	}
	widenInt16 = [2]func(dst, a vector) vector{
		unary("sxtl v%[1]d.4s, v%[2]d.4h", 0x0f10a400), unary("sxtl2 v%[1]d.4s, v%[2]d.8h", 0x4f10a400),
	}
)

// sdot adds to each lane of dst the dot product of a's four signed bytes there
// with those in one lane of b.
func sdot(lane int) instruction {
	opcode, syntax := uint32(0x4f80e000|lane%2<<21|lane/2<<11), fmt.Sprintf("sdot v%%d.4s, v%%d.16b, v%%d.4b[%d]", lane)
	return func(dst, a, b vector) vector { return word(opcode, syntax, dst, a, b) }
}

func move(dst, src vector) vector { return orr(dst, src, src) }
func zero(v vector) vector        { return eor(v, v, v) }

// foldLanes leaves v's four values combined in every lane: first neighbours,
// then the two pairs.
func foldLanes(v vector, neighbours, pairs instruction) vector {
	return pairs(v, neighbours(v, v, v), v)
}
