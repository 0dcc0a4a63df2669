//! Prints each figure beside its target, and remembers those that missed.

#[derive(Default)]
pub struct Verdict {
    pub missed: Vec<String>,
}

impl Verdict {
    pub fn below(&mut self, what: &str, figure: f64, target: f64) {
        self.judge(what, figure, figure < target, format!("under {target}"));
    }

    pub fn at_most(&mut self, what: &str, figure: f64, target: f64) {
        self.judge(what, figure, figure <= target, format!("at most {target}"));
    }

    pub fn at_least(&mut self, what: &str, figure: f64, target: f64) {
        self.judge(what, figure, figure >= target, format!("at least {target}"));
    }

    fn judge(&mut self, what: &str, figure: f64, is_met: bool, target: String) {
        println!("{what:<58} {figure:>9.2}   {target}{}", if is_met { "" } else { "   MISSED" });
        self.missed.extend((!is_met).then(|| what.trim().to_owned()));
    }
}
