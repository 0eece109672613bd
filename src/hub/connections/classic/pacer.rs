//! Delivery to a classic client.
//!
//! The original keeps only the first frame of each read, and reads nothing while its prompt is
//! up. So frames leave one at a time, and none leaves between `Your Turn` and the answer.

use crate::protocol::classic::{self, ClassicMessage};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const REMIND_EVERY: Duration = Duration::from_secs(15);
const DROP_CHAT_AT_FRAMES: usize = 20;
const DROP_PRESENCE_AT_FRAMES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PromptState {
    Down,
    /// Up since `Your Turn` was last sent, at this moment.
    Up(Instant),
    /// Up, and a reminder has just left. `Your Turn` follows it.
    Reminded,
}

#[derive(Debug)]
pub struct Pacer {
    /// `None` for no pacing.
    gap: Option<Duration>,
    queue: VecDeque<String>,
    queued_bytes: usize,
    next_frame_at: Instant,
    prompt: PromptState,
    /// False once no answer can come or be waited for.
    waits_for_answers: bool,
    told_host: bool,
}

impl Pacer {
    pub fn new(gap: Option<Duration>, now: Instant) -> Self {
        Self {
            gap,
            queue: VecDeque::new(),
            queued_bytes: 0,
            next_frame_at: now,
            prompt: PromptState::Down,
            waits_for_answers: gap.is_some(),
            told_host: false,
        }
    }

    pub fn queue(&mut self, message: ClassicMessage) {
        match message {
            ClassicMessage::Presence(_) if self.queue.len() >= DROP_PRESENCE_AT_FRAMES => {}
            ClassicMessage::Frame(frame) | ClassicMessage::Presence(frame) => self.push(frame),
            ClassicMessage::Chat(_) if self.queue.len() >= DROP_CHAT_AT_FRAMES => {}
            ClassicMessage::Notice(sentence) | ClassicMessage::Chat(sentence) => {
                self.push_notice(classic::NOTICE_MARK, &sentence)
            }
            ClassicMessage::OperatorNotice(text) => self.push_notice(classic::OPERATOR_MARK, &text),
            ClassicMessage::Host if self.told_host => {}
            ClassicMessage::Host => {
                self.told_host = true;
                self.push(classic::HOST.into());
            }
            ClassicMessage::YourTurn if self.turn_is_queued() => {}
            ClassicMessage::YourTurn => self.push(classic::YOUR_TURN.into()),
            ClassicMessage::TurnPassed => {
                if let Some(index) =
                    self.queue.iter().rposition(|frame| frame == classic::YOUR_TURN)
                {
                    self.queue.remove(index);
                    self.queued_bytes -= classic::YOUR_TURN.len();
                }
            }
            ClassicMessage::Dismissed(reason) => {
                self.queue(ClassicMessage::TurnPassed);
                self.queue(ClassicMessage::Notice(reason));
                self.push(classic::QUIT.into());
            }
            ClassicMessage::Finished => {}
        }
    }

    /// The next frame whose time has come.
    pub fn release(&mut self, now: Instant) -> Option<String> {
        self.deadline().filter(|&due| due <= now)?;
        let frame = match self.prompt {
            PromptState::Down => {
                let frame = self.queue.pop_front()?;
                self.queued_bytes -= frame.len();
                frame
            }
            PromptState::Up(_) => {
                self.prompt = PromptState::Reminded;
                classic::ROLL_REMINDER.into()
            }
            PromptState::Reminded => classic::YOUR_TURN.into(),
        };
        if frame == classic::YOUR_TURN && self.waits_for_answers {
            self.prompt = PromptState::Up(now);
        }
        self.next_frame_at = now + self.gap.unwrap_or_default();
        Some(frame)
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self.prompt {
            PromptState::Down if self.queue.is_empty() => None,
            PromptState::Down | PromptState::Reminded => Some(self.next_frame_at),
            PromptState::Up(since) => Some(since + REMIND_EVERY),
        }
    }

    /// The client has answered its prompt, and will read again after a moment.
    pub fn answered(&mut self, now: Instant) {
        if self.is_at_prompt() {
            self.prompt = PromptState::Down;
            self.next_frame_at = now + self.gap.unwrap_or_default();
        }
    }

    pub fn stop_waiting(&mut self, now: Instant) {
        self.waits_for_answers = false;
        self.answered(now);
    }

    pub fn discard_queue(&mut self) {
        self.queue.clear();
        self.queued_bytes = 0;
    }

    pub fn is_at_prompt(&self) -> bool {
        self.prompt != PromptState::Down
    }

    pub fn turn_is_queued(&self) -> bool {
        self.queue.iter().rev().any(|frame| frame == classic::YOUR_TURN)
    }

    pub fn queued_bytes(&self) -> usize {
        self.queued_bytes + self.queue.len() * size_of::<String>()
    }

    fn push_notice(&mut self, mark: &str, sentence: &str) {
        classic::notice_frames(mark, sentence, self.gap.is_some())
            .into_iter()
            .for_each(|frame| self.push(frame));
    }

    fn push(&mut self, frame: String) {
        self.queued_bytes += frame.len();
        self.queue.push_back(frame);
    }
}
