//! What the heading of a column means, in the languages that are most often met.

use crate::Student;
use crate::student::squeeze;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    Name,
    First,
    Last,
    /// Of a kind that only the rest of the file can tell.
    Id,
    Sid,
    Login,
    Email,
    Team,
    /// A team, unless another column is.
    Group,
    /// A student, written in any way.
    Member,
}

/// Squeezed, and separated by spaces.
const WORDS: [(Heading, &str); 10] = [
    (
        Heading::Name,
        "name fullname student studentname sortablename vollstandigername nomcomplet nombrecompleto nomecompleto \
         volledigenaam naam nombre nome etudiant estudiante alumno aluno",
    ),
    (Heading::First, "firstname first givenname forename vorname prenom voornaam"),
    (
        Heading::Last,
        "lastname last surname familyname nachname familienname nom nomdefamille apellido apellidos sobrenome \
         apelido cognome achternaam",
    ),
    (Heading::Id, "id canvasid canvasuserid"),
    (
        Heading::Sid,
        "sid studentid studentnumber studentno idnumber sisuserid sisid userid idnummer matrikelnummer matrikelnr \
         numerodidentification numeroetudiant numerodeid numerodeidentificacao matricula matricola \
         codiceidentificativo studentnummer",
    ),
    (
        Heading::Login,
        "login loginid sisloginid username netid github githubusername benutzername anmeldename nomdutilisateur \
         nombredeusuario usuario nomedeusuario nomeutente gebruikersnaam",
    ),
    (
        Heading::Email,
        "email emails emailaddress mail emailadresse courriel adressedecourriel adresseemail correo \
         correoelectronico direcciondecorreo enderecodeemail indirizzoemail emailadres",
    ),
    (Heading::Team, "team teams teamname teamno teamnumber teamid equipe equipo squadra"),
    (Heading::Group, "group groups groupname groupno groupnumber gruppe groupe grupo gruppo groep"),
    (
        Heading::Member,
        "member members teammember teammembers partner partners students names mitglied mitglieder membre membres \
         miembro miembros membro membros",
    ),
];

impl Heading {
    pub fn of(title: &str) -> Option<Self> {
        Self::of_squeezed(&squeeze(title))
    }

    /// The same, but also for one of a series, as in `Member 2` and `Partner 1 email`.
    pub fn of_numbered(title: &str) -> Option<Self> {
        // Every cell of the first rows is tried, and some hold essays.
        let title = squeeze(Some(title).filter(|title| title.len() < 200)?);
        let (front, back) = title.split_once(|c: char| c.is_ascii_digit()).unwrap_or((&title, ""));
        match back.trim_start_matches(|c: char| c.is_ascii_digit()) {
            "" if front == title => Self::of_squeezed(front),
            "" => Self::of_squeezed(front).filter(|heading| !matches!(heading, Self::Team | Self::Group)),
            field => Self::of_squeezed(front).and(Self::of_squeezed(field)),
        }
    }

    fn of_squeezed(title: &str) -> Option<Self> {
        let exact = |title: &str| {
            WORDS
                .iter()
                .find(|(_, words)| words.split(' ').any(|word| word == title))
                .map(|&(heading, _)| heading)
        };
        let owned = || ["student", "member"].iter().find_map(|owner| exact(title.strip_prefix(owner)?));
        exact(title).or_else(owned)
    }
}

/// The columns that say who a student is.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    /// Joined by spaces.
    pub name: Vec<usize>,
    pub id: Option<usize>,
    pub sid: Option<usize>,
    pub login: Option<usize>,
    pub email: Option<usize>,
}

impl Identity {
    /// From the column that `find` gives for each heading.
    pub fn new(find: impl Fn(Heading) -> Option<usize>) -> Self {
        let whole = find(Heading::Name).or(find(Heading::Member));
        // Beside half of a name, `Name` in German and `Nombre` in Spanish are the other half.
        let name = match (find(Heading::First), find(Heading::Last)) {
            (None, None) => [whole, None],
            (first, last) => [first.or(whole), last.or(whole)],
        };
        let [id, sid, login, email] = [Heading::Id, Heading::Sid, Heading::Login, Heading::Email].map(find);
        Self { name: name.into_iter().flatten().collect(), id, sid, login, email }
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.name.iter().copied().chain([self.id, self.sid, self.login, self.email].into_iter().flatten())
    }

    /// The student in a row, if there is one.
    pub fn student<'a>(&self, cell: impl Fn(usize) -> &'a str) -> Option<Student> {
        let name = self.name.iter().flat_map(|&column| cell(column).split_whitespace());
        let id = |column: Option<usize>| {
            column.map(&cell).filter(|id| !matches!(*id, "" | "-")).map(str::to_owned)
        };
        let [id, sid, login, email] = [self.id, self.sid, self.login, self.email].map(id);
        let student = Student { name: name.collect::<Vec<_>>().join(" "), id, sid, login, email };
        (student != Student::default()).then_some(student)
    }
}
