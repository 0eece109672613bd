//! The access list that keeps other users out of a file, a folder or a pipe.

use std::io;
use std::path::Path;

use windows_permissions::constants::{SeObjectType, SecurityInformation};
use windows_permissions::utilities::current_process_sid;
use windows_permissions::wrappers::SetNamedSecurityInfo;
use windows_permissions::{LocalBox, SecurityDescriptor};

/// In SDDL: full access for this user, the owner, administrators and the system, which a folder
/// hands down. The user is named because what an elevated process makes belongs to all administrators.
pub fn owner_only() -> io::Result<String> {
    let user = current_process_sid()?.to_string();
    let entries = [&user, "OW", "BA", "SY"].map(|who| format!("(A;OICI;FA;;;{who})"));
    Ok(format!("D:P{}", entries.concat()))
}

/// Replaces the list of an existing file or folder, and what it has inherited.
pub fn restrict(path: &Path) -> io::Result<()> {
    let descriptor: LocalBox<SecurityDescriptor> = owner_only()?.parse()?;
    let parts = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    let kind = SeObjectType::SE_FILE_OBJECT;
    SetNamedSecurityInfo(path, kind, parts, None, None, descriptor.dacl(), None)
}
