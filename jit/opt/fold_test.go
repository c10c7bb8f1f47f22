package opt

import "testing"

// Each case computes r, perhaps from the float f.
func TestFold(t *testing.T) {
	cases := []irCase{
		{"constants", "r = Mul 6 7", "r = Copy 42"},
		{"constants that overflow", "r = AddChecked 9223372036854775807 9223372036854775807 []", unchanged},
		{"float constants", "r = FDiv 1.0 0.0", "r = Copy +Inf"},
		{"comparing NaNs", "r = FCmp notlt NaN 1.0", "r = Copy 1"},
		{"unsigned constants", "r = Cmp ult -1 1", "r = Copy 0"},
		{"constant goes second", "r = Add 3 x", "r = Add x 3"},
		{"adding 0", "r = AddChecked x 0 []", "r = Copy x"},
		{"shifting 0", "r = Shl 0 x", unchanged},
		{"x - x", "r = SubChecked x x []", "r = Copy 0"},
		{"subtracting a constant", "r = SubChecked x 3 []", "r = AddChecked x -3 []"},
		{"subtracting the least int", "r = SubChecked x -9223372036854775808 []", unchanged},
		{"times 0", "r = MulChecked x 0 []", "r = Copy 0"},
		{"times 1", "r = Mul x 1", "r = Copy x"},
		{"times 8", "r = Mul x 8", "r = Shl x 3"},
		{"checked times 8", "r = MulChecked x 8 []", unchanged},
		{"checked times 2", "r = MulChecked x 2 []", "r = AddChecked x x []"},
		{"and -1", "r = And x -1", "r = Copy x"},
		{"a condition and 1", "c = Cmp lt x y|r = And c 1", "r = Cmp lt x y"},
		{"an int and 1", "r = And x 1", unchanged},
		{"floor division by 8", "r = FloorDiv x 8", "r = Sar x 3"},
		{"floor division by -8", "r = FloorDiv x -8", unchanged},
		{"unsigned division by 8", "r = UDiv x 8", "r = Shr x 3"},
		{"modulo 8", "r = FloorMod x 8", "r = And x 7"},
		{"modulo 6", "r = FloorMod x 6", unchanged},
		{"float times 1", "r = FMul f 1.0", "r = Copy f"},
		{"float times 2", "r = FMul f 2.0", "r = FAdd f f"},
		{"float times 3", "r = FMul f 3.0", unchanged},
		{"float times 0", "r = FMul f 0.0", unchanged},
		{"float plus 0", "r = FAdd f 0.0", unchanged},
		{"float over 4", "r = FDiv f 4.0", "r = FMul f 0.25"},
		{"float over 3", "r = FDiv f 3.0", unchanged},
		{"float over a subnormal", "r = FDiv f 5e-324", unchanged},
		{"cast of a cast", "b = FloatToBits f|r = BitsToFloat b", "r = Copy f"},
		{"whole float through an int", "g = FFloor f|n = FloatToInt g|r = IntToFloat n", "g = FFloor f|r = FAdd g 0.0"},
		{"any float through an int", "n = FloatToInt f|r = IntToFloat n", unchanged},
		{"converted int against 0", "g = IntToFloat x|r = FCmp lt g 0.0", "r = Cmp lt x 0"},
		{"converted int against 1", "g = IntToFloat x|r = FCmp lt g 1.0", unchanged},
		{"constant on the left", "r = Cmp lt 3 x", "r = Cmp gt x 3"},
		{"an int against itself", "r = Cmp le x x", "r = Copy 1"},
		{"a float against itself", "r = FCmp eq f f", unchanged},
		{"not of a comparison", "c = Cmp ult x y|r = Cmp eq c 0", "r = Cmp uge x y"},
		{"not of a float comparison", "c = FCmp lt f 1.0|r = Cmp eq c 0", "r = FCmp notlt f 1.0"},
		{"testing a choice", "c = Select x p1 p2|r = Cmp eq c p2", "r = Cmp eq x 0"},
		{"known choice", "r = Select 0 x y", "r = Copy y"},
		{"choice of 1 or 0", "c = Cmp lt x y|r = Select c 1 0", "r = Cmp lt x y"},
		{"choice of 1 or 0 by an int", "r = Select x 1 0", unchanged},
		{"guard that passes", "g = Guard 1 []|r = Pin x g", "r = Copy x"},
		{"guard that fails", "g = Guard 0 []|r = Pin x g", unchanged},
	}
	for i := range cases {
		for _, text := range []*string{&cases[i].in, &cases[i].want} {
			if *text != unchanged {
				*text = "f = Load f64 c1 p|" + *text + "|Exit [r]"
			}
		}
	}
	checkPass(t, "number", cases)
}
