//! The WebSocket server and client.
