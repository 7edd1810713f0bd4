//! `masks`: the verdict for two cocos2d-x bodies.

use std::process::ExitCode;

use serde_json::json;

use super::{
    Outcome,
    output::{print_json, print_line},
};
use crate::{
    diagnose::pairs::{Meeting, mask_reasons},
    message::Message,
    rules::{MaskVerdict, MaskedShape, Masks, RuleSet},
    script::constant::bits_of,
};

#[derive(clap::Args)]
pub struct Args {
    /// cocos2d-x (also cocos2d-x-4.0 or axmol), cocos2d-x-3.4 or cocos2d-x-documented
    #[arg(long, value_name = "NAME", default_value = "cocos2d-x")]
    rules: RuleSet,
    /// Like group=-1,category=0x1,contactTest=2,collision=3,dynamic=true,sensor=false. Keys may be
    /// left out
    #[arg(long, value_name = "SPEC", default_value = "")]
    a: String,
    /// The other body
    #[arg(long, value_name = "SPEC", default_value = "")]
    b: String,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

fn shape_of(spec: &str) -> Result<MaskedShape, Message> {
    let mut shape = MaskedShape {
        masks: Masks::default(),
        dynamic: true,
        sensor: false,
    };
    let mut seen = Vec::new();
    // The commas of `bit.bor(1, 2)` part nothing.
    let mut depth = 0;
    let ends_part = |character: char| {
        match character {
            '(' | '（' => depth += 1,
            ')' | '）' => depth -= 1,
            _ => {}
        }
        depth <= 0 && matches!(character, ',' | '，')
    };
    for part in spec
        .split(ends_part)
        .map(str::trim)
        .filter(|part| !part.is_empty())
    {
        let (key, value) = part
            .split_once('=')
            .ok_or_else(|| msg!("masks-bad-key", part = part))?;
        let key = key.trim().to_lowercase().replace('_', "");
        let bits =
            || bits_of(value, |_| None).map_err(|why| msg!("file-at", place = part, cause = why));
        let flag = || {
            value
                .trim()
                .to_lowercase()
                .parse()
                .map_err(|_| msg!("masks-bad-flag", part = part))
        };
        if seen.contains(&key) {
            return Err(msg!("masks-repeated-key", part = part));
        }
        match key.as_str() {
            "group" => shape.masks.group = bits()? as i32,
            "category" => shape.masks.category = bits()?,
            "contacttest" => shape.masks.contact_test = bits()?,
            "collision" => shape.masks.collision = bits()?,
            "dynamic" => shape.dynamic = flag()?,
            "sensor" => shape.sensor = flag()?,
            _ => return Err(msg!("masks-bad-key", part = part)),
        }
        seen.push(key);
    }
    Ok(shape)
}

pub fn run(args: Args) -> Outcome {
    if !args.rules.filters_by_masks() {
        return Err(msg!("masks-wrong-rules", rules = args.rules.name()).into());
    }
    let read =
        |flag: &str, spec| shape_of(spec).map_err(|why| msg!("file-at", place = flag, cause = why));
    let a = read("--a", &args.a)?;
    let b = read("--b", &args.b)?;
    let verdict = MaskVerdict::of(args.rules, a, b);
    let mut reasons: Vec<_> = mask_reasons(args.rules, verdict, ["A", "B"])
        .iter()
        .map(Message::to_string)
        .collect();
    if (a.sensor || b.sensor) && !args.rules.has_sensors {
        reasons.push(tr!("masks-no-sensors"));
    }
    if args.json {
        print_json(&json!({
            "collides": verdict.collides(),
            "aPushed": verdict.pushed[0],
            "bPushed": verdict.pushed[1],
            "notifies": verdict.notifies,
            "preSolve": verdict.calls_pre_solve(),
            "reasons": reasons,
        }))?;
    } else {
        let outcome = Meeting::from(verdict).summary();
        print_line(msg!(
            "why-if-they-meet",
            a = "A",
            b = "B",
            outcome = outcome
        ))?;
        for reason in &reasons {
            print_line(format!("  {reason}"))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
