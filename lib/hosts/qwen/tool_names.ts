/** Qwen Code's built-in tools, without the `omni_` family. */
const BUILTIN_TOOLS = new Set(
  `advisor agent artifact ask_user_question ask_user_question_async autofix_pr create_sub_session
  cron_create cron_delete cron_list display_image edit enter_plan_mode enter_worktree exec
  exit_plan_mode exit_worktree get_context_remaining get_goal glob grep_search image_gen
  list_agents list_directory list_sub_sessions loop_wakeup lsp manage_memory mcp_events monitor
  notebook_edit propose_goal prune_tool_result read_file read_mcp_resource record_artifact
  record_source report_findings request_shutdown run_shell_command save_memory search_memory
  send_message skill structured_output subscribe_mcp_event task_create task_list task_stop
  task_update team_create team_delete team_plan_approval todo_write tool_call tool_search
  update_goal video_gen wait_for_user_input wait_sub_sessions web_fetch web_search workflow
  write_file zoom_image`.split(/\s+/),
);

/** The nested calls of `exec` have their own events. */
const CONVERSATIONAL_TOOL =
  /^(?:agent|ask_user_question\w*|exec|exit_plan_mode|\w+_goal|send_message|skill|task_\w+|todo_write|tool_search)$/;

/** Returns true if the input of the tool `name` only goes back to a model or to the user. */
export function isConversationalTool(name: string): boolean {
  return CONVERSATIONAL_TOOL.test(name);
}

/** Returns true if `name` is a built-in tool of Qwen Code or an MCP tool. */
export function isKnownTool(name: string): boolean {
  return BUILTIN_TOOLS.has(name) || /^(?:mcp__|omni_)/.test(name);
}
