use toolroom_kit::Result;

use crate::home::{Home, move_folder, write_atomically};
use crate::manifest::{EmployeeId, FOUNDER_LEVEL, HOSTED, Slot};
use crate::store::{Store, accepted};

/// `00001` is the CEO.
const FOUNDERS: [(&str, &str); 4] = [("00002", "HR"), ("00003", "COO"), ("00004", "EA"), ("00005", "CSO")];

/// Gives a new home its founders, all or none.
pub(super) fn found(home: &Home, store: &Store) -> Result<Vec<(Slot, String)>> {
    let draft = home.draft()?;
    let mut profiles = Vec::new();
    for (id, role) in FOUNDERS {
        let slot = Slot::Profile(EmployeeId::from(id));
        let text = format!("name: {role}\nrole: {role}\nlevel: {FOUNDER_LEVEL}\nhosting: {HOSTED}\n");
        write_atomically(&draft.path().join(slot.file()), &text)?;
        profiles.push((slot, text));
    }
    move_folder(&draft.path().join("employees"), &home.employees())?;
    store.durably(|db| profiles.iter().try_for_each(|(slot, text)| accepted::set(db, slot, Some(text))))?;
    Ok(profiles)
}
