//! Bold, script and other styles of letter. Chromium ignores `mathvariant`, so each becomes its own character.

/// Each style, with the code of its A, of its Α and of its 0 where Unicode has them.
const ALPHABETS: [(&str, u32, Option<u32>, Option<u32>); 11] = [
    ("bold", 0x1d400, Some(0x1d6a8), None),
    ("italic", 0x1d434, Some(0x1d6e2), None),
    ("bold-italic", 0x1d468, Some(0x1d71c), None),
    ("script", 0x1d49c, None, None),
    ("fraktur", 0x1d504, None, None),
    ("double-struck", 0x1d538, None, Some(0x1d7d8)),
    ("sans-serif", 0x1d5a0, None, None),
    ("bold-sans-serif", 0x1d5d4, Some(0x1d756), None),
    ("sans-serif-italic", 0x1d608, None, None),
    ("sans-serif-bold-italic", 0x1d63c, Some(0x1d790), None),
    ("monospace", 0x1d670, None, None),
];

/// In the order of each styled Greek alphabet.
const GREEK: &str = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ";

/// Letters that Unicode had before it had whole alphabets.
const EARLIER: [(&str, &str, &str); 4] = [
    ("italic", "h", "ℎ"),
    ("script", "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
    ("fraktur", "CHIRZ", "ℭℌℑℜℨ"),
    ("double-struck", "CHNPQRZ", "ℂℍℕℙℚℝℤ"),
];

pub fn styled(letter: char, style: &str) -> Option<char> {
    let position = |letters: &str| letters.chars().position(|known| known == letter);
    if let Some((_, plain, earlier)) = EARLIER.iter().find(|(known, ..)| *known == style)
        && let Some(at) = position(plain)
    {
        return earlier.chars().nth(at);
    }
    let &(_, latin, greek, digits) = ALPHABETS.iter().find(|(known, ..)| *known == style)?;
    let after = |first: char| letter as u32 - first as u32;
    char::from_u32(match letter {
        'A'..='Z' => latin + after('A'),
        'a'..='z' => latin + 26 + after('a'),
        '0'..='9' => digits? + after('0'),
        _ => greek? + position(GREEK)? as u32,
    })
}
