//! Projects and folders as they are handed in.

use super::{STOCK, edited, fixture, play_cleanly, species, write_five};
use crate::yard::{RANDOM_PY, Yard, assert_contains, column};

/// A species that prints its class name when it is made.
fn announcer(class: &str) -> String {
    species(class) + "\n    def __init__(self):\n        print(type(self).__name__)\n"
}

/// The course's files as a student might have left them. None of them can be imported.
fn write_framework(yard: &Yard, folder: &str) {
    let base = "raise SystemExit\nclass Critter:\n    def getMove(self, info): pass\n";
    yard.write(&format!("{folder}/critter.py"), base).write(&format!("{folder}/color.py"), "GRAY = (\n");
    for file in ["critter_main", "critter_gui", "critter_model"] {
        yard.write(&format!("{folder}/{file}.py"), "import critter, tkinter\ntkinter.Tk().mainloop()\n");
    }
}

fn entrants(result: &serde_json::Value) -> Vec<String> {
    let mut names = column(&result["standings"], "name");
    names.sort();
    names
}

#[test]
fn of_a_whole_project_only_the_students_own_species_plays() {
    let yard = Yard::new();
    write_five(&yard, "april", "ada/lab9/src");
    write_framework(&yard, "ada/lab9/src");
    write_framework(&yard, "ada/lab9/starter");
    let own = "import base\nfrom starter import color\nassert color.RED.r == 255 and open('plan.txt').read()\n\
               class AdaS(base.Base): pass\n";
    yard.write("ada/lab9/src/mine.py", own).write("ada/lab9/src/base.py", announcer("Base"));
    yard.write("ada/lab9/src/plan.txt", "win").write("ada/lab9/src/scratch.py", "def broken(:\n");
    yard.write("ada/lab9/src/__pycache__/mine.cpython-33.pyc", "stale").write("ada/.idea/workspace.xml", "");
    assert_eq!(play_cleanly(&yard, "ada --set population=1 --set rounds=1"), "AdaS\n");
}

#[test]
fn a_students_own_module_is_not_taken_for_the_frameworks() {
    let yard = Yard::new();
    yard.write("constants.py", "SPEED = 3").write("attack.py", "def plan(): return 4");
    let header = "import constants, attack\nprint(constants.SPEED, attack.plan())\n";
    yard.write("ant.py", header.to_owned() + &species("Ant"));
    assert_eq!(play_cleanly(&yard, "ant.py --set rounds=1"), "3 4\n");
    // Nor is a species lost that was saved under the name of one.
    yard.write("elsewhere/critter.py", announcer("Bee"));
    assert_eq!(play_cleanly(&yard, "elsewhere/critter.py --set population=1 --set rounds=1"), "Bee\n");
}

#[test]
fn two_species_of_ones_own_need_a_choice() {
    let yard = Yard::new();
    yard.write("ada/ant.py", announcer("Ant")).write("ada/bee.py", announcer("Bee"));
    yard.run("match critters ada").fails(1, &["Ant in ant.py and Bee in bee.py", "entry = \"Ant\""]);
    yard.write("ada/bot.toml", "entry = \"Bee\"");
    assert_eq!(play_cleanly(&yard, "ada --set population=1 --set rounds=1"), "Bee\n");
}

#[test]
fn a_flat_folder_beside_the_framework_enters_each_species() {
    let yard = Yard::new();
    write_five(&yard, "april", "class");
    write_framework(&yard, "class");
    yard.write("class/ant.py", format!("import tactics\n{}", species("Ant")));
    yard.write("class/tactics.py", fixture("habits/tactics.py")).write("class/__init__.py", "");
    yard.write("class/pair.py", species("Bee") + &species("Cricket")).write("class/attack.py", RANDOM_PY);
    yard.write("class/dingo.py", edited("oberlin2022/tiger.py", &[("Tiger", "Dingo")]));
    yard.write("class/typo.py", species("Emu").replace("(self):", "(self)"));
    let result = yard.json("tournament critters --from class --set rounds=5 --games 1 --out out");
    assert_eq!(entrants(&result), ["Bee", "Cricket", "ant", "attack", "dingo"]);
    assert_eq!(column(&result["excluded"], "name"), ["typo"]);
    assert_contains(&column(&result["excluded"], "reason")[0], &["\"typo.py\", line 6"]);
    assert!(column(&result["standings"], "faults").iter().all(|faults| faults == "0"), "{result:#}");
}

#[test]
fn two_students_may_use_one_class_name_and_each_keeps_their_own_state() {
    let yard = Yard::new();
    let counting = "\n    made = []\n    def __init__(self):\n        self.made.append(self)\n        assert len(self.made) <= 25\n";
    for student in ["class/ada", "class/bo"] {
        write_five(&yard, "april", student);
        yard.write(&format!("{student}/mine.py"), species("MyCritter") + counting);
    }
    let result = yard.json("tournament critters --from class --set rounds=5 --out out");
    assert_eq!((entrants(&result), &result["played"]), (vec!["ada".to_owned(), "bo".to_owned()], &2.into()));
    play_cleanly(&yard, "class/ada class/bo --set rounds=5");
}

#[test]
fn a_renamed_stock_species_still_knows_its_own_kind() {
    let yard = Yard::new();
    let check = ("return critter.CENTER", "assert info.getNeighbor(critter.CENTER) == 'Stone'; return 11");
    yard.write("ada.py", edited("april/stone.py", &[check]));
    play_cleanly(&yard, &format!("ada.py {STOCK} --set rounds=5"));
}

#[test]
fn a_bot_for_the_kit_may_have_a_class_like_the_courses() {
    let yard = Yard::new();
    let source = "class Mind:\n    def getMove(self, t): return t.legal[0]\n\
                  def act(t):\n    print('kit')\n    return Mind().getMove(t)\n";
    assert_eq!(
        play_cleanly(yard.write("bot.py", source), "bot.py --set population=1 --set rounds=1"),
        "kit\n"
    );
}
