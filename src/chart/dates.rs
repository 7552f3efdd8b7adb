//! Dates on an axis. A date is a number of days from 1970-01-01, with its time as a fraction.

use super::Extent;
use super::ticks::Ticks;

const DAY: i64 = 86_400;
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The first day of a month, where January of the year 0 is month 0.
fn month_start(months: i64) -> i64 {
    // In a year that begins in March, the leap day comes last.
    let (year, month) = ((months - 2).div_euclid(12), (months - 2).rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 - 719_468
}

fn month_of(day: i64) -> i64 {
    let near = 1970 * 12 + (day as f64 / 30.436_875) as i64;
    (near - 2..=near + 2).rfind(|&month| month_start(month) <= day).unwrap_or(near)
}

/// Takes a number of exactly so many digits off the front of a text, after one of `marks`.
fn field(text: &mut &str, marks: &[char], digits: usize) -> Option<i64> {
    let rest = if marks.is_empty() { *text } else { text.strip_prefix(marks)? };
    let (number, rest) = rest.split_at_checked(digits)?;
    let digit = |sum, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + i64::from(byte - b'0'));
    let number = number.bytes().try_fold(0, digit)?;
    *text = rest;
    Some(number)
}

/// Reads a date that begins with its year, from `2024-03` to `2024-03-01T12:30:05.25+01:00`.
/// A time with an offset is moved to UTC.
pub fn parse(mut text: &str) -> Option<f64> {
    let text = &mut text;
    let year = field(text, &[], 4)?;
    let month = field(text, &['-', '/'], 2).filter(|month| (1..=12).contains(month))?;
    let month = year * 12 + month - 1;
    let day = if text.is_empty() { 1 } else { field(text, &['-', '/'], 2)? };
    let day = month_start(month) + day - 1;
    if !(month_start(month)..month_start(month + 1)).contains(&day) {
        return None;
    }
    let seconds = if text.is_empty() { 0.0 } else { time(text)? };
    Some(((day * DAY) as f64 + seconds) / DAY as f64)
}

/// Reads a date in another order, such as `5 Jan 2024`, `March 2024` or `1/2/2024 09:30`.
/// `day_first` settles the order of a day and a month that are both numbers.
pub fn parse_other(mut text: &str, day_first: bool) -> Option<f64> {
    let [first, second, third] = [(); 3].map(|()| {
        let end = text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len());
        let (word, rest) = text.split_at(end);
        text = rest.trim_start_matches([' ', '/', '.', '-', ',']);
        word
    });
    let named = |word: &str| {
        let begins = |name: &&str| {
            name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        MONTHS.iter().position(begins).filter(|_| word.len() >= 3).map(|month| month + 1)
    };
    let (year, month, day) = match named(first) {
        Some(_) if third.is_empty() => (second, first, "1"),
        Some(_) => (third, first, second),
        None if first.len() == 4 => (first, second, third),
        None if day_first || named(second).is_some() => (third, second, first),
        None => (third, first, second),
    };
    let year: u16 = year.parse().ok()?;
    let month = named(month).or_else(|| month.parse().ok())?;
    let padding = if text.find(':') == Some(1) { "0" } else { "" };
    parse(format!("{year}-{month:02}-{day:0>2} {padding}{text}").trim_end())
        .filter(|_| !day.is_empty())
}

fn time(text: &mut &str) -> Option<f64> {
    let hour = field(text, &['T', ' '], 2).filter(|&hour| hour < 24)?;
    let minute = field(text, &[':'], 2).filter(|&minute| minute < 60)?;
    let second = field(text, &[':'], 2).unwrap_or(0);
    let (fraction, zone) = text.split_at(text.find(['Z', '+', '-', ' ']).unwrap_or(text.len()));
    let fraction = match fraction {
        "" => 0.0,
        _ => fraction.parse().ok().filter(|_| fraction.starts_with('.'))?,
    };
    let mut zone = zone.trim_start();
    let mut offset = 0;
    if !["", "Z", "UTC"].contains(&zone) {
        let sign = if zone.starts_with('-') { -1 } else { 1 };
        let hours = field(&mut zone, &['+', '-'], 2)?;
        let minutes = field(&mut zone, &[':'], 2).or_else(|| field(&mut zone, &[], 2));
        offset = zone.is_empty().then_some(sign * (hours * 60 + minutes.unwrap_or(0)))?;
    }
    (second <= 60 && fraction < 1.0)
        .then_some(((hour * 60 + minute - offset) * 60 + second) as f64 + fraction)
}

fn calendar_day(day: i64) -> String {
    let month = month_of(day);
    let (year, day) = (month.div_euclid(12), day - month_start(month) + 1);
    format!("{year:04}-{:02}-{day:02}", month.rem_euclid(12) + 1)
}

fn clock(second: i64, with_seconds: bool) -> String {
    let second = second.rem_euclid(DAY);
    let time = format!("{:02}:{:02}", second / 3600, second / 60 % 60);
    if with_seconds { format!("{time}:{:02}", second % 60) } else { time }
}

/// With the time, unless it is midnight.
pub fn print(date: f64) -> String {
    let second = (date * DAY as f64).round() as i64;
    let day = calendar_day(second.div_euclid(DAY));
    if second % DAY == 0 { day } else { format!("{day} {}", clock(second, second % 60 != 0)) }
}

/// The shortest round time that lasts at least so many days, if it is part of a day.
fn round_seconds(days: f64) -> Option<i64> {
    let steps = [1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];
    steps.into_iter().find(|&step| step as f64 >= days * DAY as f64)
}

/// Round times that enclose some dates in about `count` parts, if those are shorter than a day.
pub fn times_around(days: Extent, count: f64) -> Option<Vec<f64>> {
    let step = round_seconds(days.reach() * 2.0 / count)?;
    let [first, last] = [days.low, days.high]
        .map(|day| ((day * DAY as f64 + 1e-4).floor() as i64).div_euclid(step));
    Some((first..=last + 1).map(|multiple| (multiple * step) as f64 / DAY as f64).collect())
}

/// At round times, days, months or years. What the labels leave out follows the title.
pub(super) fn ticks(days: Extent, count: f64) -> Ticks {
    let rough = days.reach() * 2.0 / count.max(2.0);
    let multiples = |low: i64, high: i64, step: i64| {
        (low.div_euclid(step)..=high.div_euclid(step)).map(move |multiple| multiple * step)
    };
    let (first, last) = (days.low.floor() as i64, days.high.floor() as i64);
    let name = |month: i64| &MONTHS[month.rem_euclid(12) as usize][..3];
    let day_label =
        |day| format!("{} {}", day - month_start(month_of(day)) + 1, name(month_of(day)));
    let mut day_steps = [1, 2, 7, 14]
        .into_iter()
        .filter(|_| last - first < 75 && month_of(last) - month_of(first - 1) < 3);
    let mut marks: Vec<(f64, String)>;
    let mut left_out = 0;
    if let Some(step) = round_seconds(rough) {
        let [low, high] = [days.low, days.high].map(|day| (day * DAY as f64) as i64);
        let label = |at| if at % DAY == 0 { day_label(at / DAY) } else { clock(at, step < 60) };
        marks = multiples(low, high, step).map(|at| (at as f64 / DAY as f64, label(at))).collect();
        left_out = "2024-03-01".len();
    } else if let Some(step) = day_steps.find(|&step| step as f64 >= rough) {
        // Weeks begin on Mondays, of which day 4 is one.
        let days = multiples(first - 4, last - 4, step).map(|day| day + 4);
        marks = days.map(|day| (day as f64, day_label(day))).collect();
        left_out = "2024".len();
    } else {
        let years = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].map(|years| years * 12);
        let mut steps = [1, 2, 3, 6].into_iter().chain(years);
        let step = steps.find(|&step| step as f64 * 31.0 >= rough).unwrap_or(5000 * 12);
        let label = |month: i64| match (step, month.div_euclid(12)) {
            (12.., year) => year.to_string(),
            (_, year) => format!("{} {year}", name(month)),
        };
        let months = multiples(month_of(first), month_of(last), step);
        marks = months.map(|month| (month_start(month) as f64, label(month))).collect();
    }
    marks.retain(|mark| (days.low..=days.high).contains(&mark.0));
    let shared = |mark: &(f64, String)| -> String {
        calendar_day(mark.0.floor() as i64).chars().take(left_out).collect()
    };
    let aside = match (marks.first().map(shared), marks.last().map(shared)) {
        (Some(from), Some(to)) if from != to => format!(" ({from} to {to})"),
        (Some(only), _) if left_out > 0 => format!(" ({only})"),
        _ => String::new(),
    };
    Ticks { marks, aside }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_count_days_as_unix_time_does() {
        let cases = [
            ("1970-01-01", 0),
            ("1900-03", -2_203_891_200),
            ("2000/02/29", 951_782_400),
            ("2023-11-14 22:13:20", 1_700_000_000),
            ("2023-11-14T23:43:20.000+01:30", 1_700_000_000),
            ("2023-11-14T22:13Z", 1_699_999_980_i64),
        ];
        for (text, seconds) in cases {
            assert_eq!((parse(text).unwrap() * 86_400.0).round(), seconds as f64, "{text}");
        }
        for text in
            ["2023-02-29", "2024-13", "2024", "2024-01-01 25:00", "2024-01-01-b", "01/02/2024"]
        {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn other_orders_read_as_the_same_day() {
        for text in ["5 Mar 2024", "march 5, 2024", "05.03.2024", "5/3/2024 0:00", "2024-3-5"] {
            assert_eq!(parse_other(text, true), parse("2024-03-05"), "{text}");
        }
        assert_eq!(parse_other("5/3/2024", false), parse("2024-05-03"));
        assert_eq!(parse_other("Sept 2024", false), parse("2024-09-01"));
        for text in ["1.2.3", "May", "5/3/24", "2024-3", "13/13/2024", "5 Mar 2024 b"] {
            assert_eq!(parse_other(text, true), None, "{text}");
        }
    }

    #[test]
    fn every_day_prints_as_it_reads() {
        for day in (-700_000..2_900_000).step_by(97) {
            assert_eq!(parse(&print(f64::from(day))), Some(f64::from(day)));
        }
    }

    #[test]
    fn ticks_fall_on_round_times_and_name_the_year() {
        let cases = [
            ("2024-01-01", "2024-04-01", "Jan 2024, Feb 2024, Mar 2024, Apr 2024"),
            ("2023-12-30", "2024-01-02", "30 Dec, 31 Dec, 1 Jan, 2 Jan (2023 to 2024)"),
            ("2024-05-06 09:10", "2024-05-06 12:40", "10:00, 11:00, 12:00 (2024-05-06)"),
            ("2024-01", "2024-03", "Jan 2024, Feb 2024, Mar 2024"),
            ("1987-06", "2024-06", "1990, 2000, 2010, 2020"),
        ];
        for (from, to, expected) in cases {
            let ticks = ticks(Extent::of([from, to].map(|date| parse(date).unwrap())), 4.0);
            let labels: Vec<_> = ticks.marks.into_iter().map(|mark| mark.1).collect();
            assert_eq!(labels.join(", ") + &ticks.aside, expected);
        }
    }
}
