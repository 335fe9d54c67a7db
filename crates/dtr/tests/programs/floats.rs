// Floats: arithmetic, casts and every way to show them.
use std::f64::consts::PI;

fn main() {
    for x in [0.0, -0.0, 1.0, 0.1 + 0.2, 1e21, 1.5e-7, 123456.789, 1e15, 1e16, 0.0001, f64::MAX] {
        println!("{x} {x:?} {x:.2} {x:e} {x:+9.1}|{x:08.3}");
    }
    println!("{} {} {:?}", f64::NAN, f64::INFINITY, -1.0f32 / 0.0);
    println!("{:.0} {:.0} {:.0} {:.1} {:.2} {:.1}", 0.5, 1.5, 2.5, 0.25, 9.999, 0.04);
    println!("{} {} {:.10} {:.2e}", 0.1f32 + 0.2f32, 16777217i32 as f32, 0.1f32, 1234.5);
    println!("{} {} {} {}", 3.9 as i32, -3.9 as u8, 1e20 as i64, f64::NAN as i32);
    println!("{} {} {}", 300.0 as u8, u64::MAX as f64, 1.8e19 as u64);
    println!("{} {} {} {}", 2f64.sqrt(), 2.5f64.round(), (-2.5f64).floor(), 7.5 % 2.0);
    println!("{} {} {:.6} {}", 2f64.powi(-3), 2f64.powf(0.5), (PI / 6.0).sin(), (-3f32).abs());
    let nan = f64::NAN;
    println!("{} {} {} {}", nan < 1.0, !(nan >= 1.0), nan != nan, nan.max(2.0));
    println!("{:?} {:?}", "-1.25e2".parse::<f64>(), "1,5".parse::<f32>());
    let mut values = vec![2.5, -1.0, 9.75];
    values.sort_by(|a, b| b.partial_cmp(a).unwrap());
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    println!("{values:?} {mean} {}", values.iter().cloned().fold(f64::MIN, f64::max));
}
