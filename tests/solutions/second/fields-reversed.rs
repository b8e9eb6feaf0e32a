use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace();
    let mut answers = Vec::new();
    loop {
        let height: usize = words.next().unwrap().parse().unwrap();
        let width: usize = words.next().unwrap().parse().unwrap();
        if height == 0 { break; }
        let grid: Vec<&[u8]> = (0..height).map(|_| words.next().unwrap().as_bytes()).collect();
        let mut answer = format!("Field #{}:\n", answers.len() + 1);
        for y in 0..height {
            for x in 0..width {
                let mut near = 0;
                for p in y.saturating_sub(1)..=(y + 1).min(height - 1) {
                    for q in x.saturating_sub(1)..=(x + 1).min(width - 1) {
                        near += (grid[p][q] == b'*') as u8;
                    }
                }
                answer.push(if grid[y][x] == b'*' { '*' } else { (b'0' + near) as char });
            }
            answer.push('\n');
        }
        answers.push(answer);
    }
    answers.reverse();
    print!("{}", answers.join("\n"));
}
