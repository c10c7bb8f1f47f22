# chr of a loaded byte may be beyond ASCII, unlike a character of an ASCII str.
def survey(codes, words):
    equal = letters = 0
    for _ in range(300):
        for i in range(len(codes)):
            equal += chr(codes[i]) == words[i]
            letters += chr(codes[i]).isalpha() + 2 * chr(codes[i]).isupper() + 4 * chr(codes[i]).isspace()
    return equal, letters


words = ["a", "é", "Ü", "\x80", "\xa0", "no"]
print(survey([97, 233, 220, 128, 160, 7], words))
print(survey(bytes([97, 233, 220, 128, 160, 7]), words))
