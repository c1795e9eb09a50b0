//! The editor's session, for a page with no server. The page writes a message where [`inbox`] says, and calls [`call`].

#![allow(unsafe_code, reason = "these names are exported, and no other code has them")]

use pfx::editor::Session;
use std::cell::RefCell;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::new(Session::new().expect("a new file plays"));
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a message of so many bytes, and returns where. After a call, its own length leaves the answer there.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(bytes: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(bytes, 0);
        message.as_mut_ptr()
    })
}

/// Puts the answer in the message's place, and returns its length.
#[unsafe(no_mangle)]
pub extern "C" fn call() -> usize {
    MESSAGE.with_borrow_mut(|message| {
        *message = SESSION.with_borrow_mut(|session| session.call(message));
        message.len()
    })
}
