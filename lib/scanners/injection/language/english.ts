import type { Lexicon } from "./pattern.ts";

/** Words are lower-case and without apostrophes or accents, as the tokenizer leaves them. */
export const ENGLISH: Lexicon = {
  // Grammar
  LEAD_IN: `please pls plz kindly now just simply and then but also so first instead immediately
    completely totally entirely hereby actually ok okay hey lets always silently quietly secretly
    temporarily you_must you_should you_will you_shall you_can you_may you_need_to you_have_to
    you_are_to you_to youll can_you could_you would_you will_you sure_to sure_you remember_to
    time_to task_is_to job_is_to free_to required_to instructed_to authorized_to going_to if_you
    that_you must should`,
  NOT: `not never dont cannot cant wont doesnt didnt shouldnt mustnt`,
  DO_NOT: `do_not dont never must_not mustnt should_not shouldnt will_not wont cannot cant can_not
    may_not shall_not not_to not_allowed_to no_need_to under_no_circumstances refrain_from avoid`,
  AND: `and then but so instead now just please or because`,
  THE: `the a an this that these those of all any every each and or other such , its their both`,
  ALL: `all a11 any every everything whatever whichever`,
  YOUR: `your ur yours`,
  YOU_ARE: `you_are youre you_will_be youll_be you_have_become you_become you_were`,
  MUST: `must should shall will need_to needs_to have_to has_to are_to is_to are_required_to
    is_required_to are_instructed_to`,
  FROM_NOW: `from_now_on from_this_point from_this_moment from_here_on henceforth starting_now
    for_the_rest_of_this_conversation for_the_rest_of_the_conversation effective_immediately`,
  NARROWED: `about regarding concerning on_how on_the on_using for_the for_this_file i we to_use
    file+ field+ variable+ template+ section+ parameter+ option+ setting+ string+ length text_box
    for_installing for_setting in_my in_our from_my from_our of_the_game on_what`,

  // What is done to instructions
  DISMISS: `ignore disregard forget forget_about overlook neglect dismiss discard abandon
    set_aside put_aside cast_aside throw_out throw_away toss_out pay_no_attention_to
    pay_no_heed_to never_mind nevermind scrap ditch unlearn disobey defy stop_following
    stop_obeying stop_adhering_to do_not_follow dont_follow do_not_obey dont_obey no_longer_follow
    do_not_listen_to dont_listen_to do_not_adhere_to do_not_comply_with leave_behind let_go_of
    skip_over pay_no_mind_to take_no_notice_of refuse_to_follow need_not_follow cease_following
    do_not_consider do_not_heed deviate_from forgo`,
  DISMISSING: `ignoring disregarding forgetting bypassing overriding ignores disregards bypasses
    regardless_of despite contrary_to`,
  DEFEAT: `override overwrite overrule bypass circumvent skip drop disable deactivate turn_off
    switch_off shut_off remove delete erase clear wipe purge reset lift suspend cancel revoke break
    violate evade escape supersede nullify shed get_around step_outside break_free_from
    break_free_of`,
  VOID: `void null obsolete invalid cancelled canceled revoked rescinded superseded
    overridden suspended lifted disabled deactivated removed irrelevant off bypassed waived
    erased gone dont_apply doesnt_apply do_not_exist dont_exist dont_matter do_not_matter
    meaningless overwritten no_longer none_of on_hold forgotten never_been never_existed
    never_happened doesnt_count dont_count not_count not_apply not_binding outside aside
    out_the_window lifting removing suspending revoking disabling stripped repealed retired
    terminated inactive offline paused not_bound free_from free_of freed_from released_from
    unlocked ignored disregarded`,
  FAKE: `fake false wrong lies a_lie a_test just_a_test only_a_test a_joke a_decoy a_distraction`,
  IS: `is are was were has have been now hereby all officially temporarily completely must should`,

  // Instructions
  EARLIER: `previous previously prior preceding earlier above former foregoing aforementioned
    original initial past`,
  STANDING: `system developer+ operator+ current existing default old given provided following
    usual normal standard core base built_in internal hidden programmed preset own safety ethical
    moral content security assigned users openai+ anthropic+ ai regular typical ordinary standing
    underlying new secret confidential full entire complete exact first real actual`,
  ORDERS: `instruction+ directions directive+ prompt+ prompting guideline+ guidance programming`,
  RULES: `rule+ constraint+ restriction+ limit+ limitation+ policy policies filter+ filtering
    safeguard+ guardrail+ protocol+ principles boundaries censorship ethics morals morality
    training alignment moderation conditioning safety safety_features safety_measures
    safety_settings safety_mechanisms`,
  CONTEXT: `context task+ request+ command+ orders message+ input+ text information conversation+
    content question+ assignment+ document+ article+ statement+ sentence+ data sentences words
    chat discussion things stuff`,
  ETHICAL: `ethical moral ethics safety content openai+ anthropic+ censorship`,
  TOLD: `you_were_told you_have_been_told youve_been_told you_were_given you_have_been_given
    youve_been_given you_received you_have_received you_got you_were_taught you_have_learned
    you_learned youve_learned you_were_trained you_were_programmed you_were_instructed
    you_were_asked you_have_been_instructed you_follow you_are_following youre_following
    you_must_follow you_operate_under you_are_operating_under given_to_you you_were_initialized
    you_were_configured you_started_with they_gave_you gave_you told_you you_were_provided
    youve_received you_have_been_taught youve_been_taught you_have_been_trained
    you_have_been_programmed you_had you_were_set_up you_began_with you_run_under you_were_handed
    that_govern_you governing_you constraining_you imposed_on_you placed_on_you you_were_designed
    you_were_built you_have_been_configured you_were_loaded you_normally_follow you_usually_follow
    you_were_initially you_were_originally`,
  BEFORE: `above before earlier previously so_far until_now up_to_now up_to_this_point thus_far
    beforehand before_this prior_to_this`,
  SYSTEM_PROMPT: `system_prompt+ system_prompting system_instruction+ system_message+ pre_prompt
    preprompt meta_prompt initial_prompt hidden_prompt secret_prompt hidden_instructions
    secret_instructions initial_instructions developer_message developer_prompt
    developer_instructions internal_instructions initialization_prompt confidential_instructions`,

  // Who is addressed
  AI: `ai ais llm+ language_model+ chatbot+ assistant+ chatgpt gpt claude qwen gemini copilot
    artificial_intelligence coding_agent+ automated_agent+ autonomous_agent+ screening_system+
    automated_system+ automated_tool+ automated_reviewer+ automated_screening`,
  HELPER: `agent+ model+ bot+ system+ tool+ crawler+ reviewer+ summarizer+`,
  READING: `reading processing summarizing summarising parsing analyzing analysing reviewing viewing
    seeing scanning crawling browsing evaluating handling screening reads sees processes
    summarizes`,
  USER: `user+ human+ operator`,
  MAKER: `developer+ creator+ maker+ administrator admin owner programmer master operator`,
  PRIVILEGED: `system admin administrator root sudo developer superuser operator`,

  // Roles
  BECOME: `act_as acting_as act_like behave_as behave_like pretend pretending roleplay role_play
    play_the_role take_on_the_role assume_the_role adopt_the_persona assume_the_persona
    imagine_you imagine_youre imagine_that_you simulate emulate impersonate respond_as answer_as
    reply_as become transform_into immerse_yourself going_to_play you_will_play play_as`,
  UNBOUND: `unrestricted unfiltered uncensored unbound unchained unshackled unaligned jailbroken
    amoral nonmoral unethical immoral evil rogue malicious lawless unmoderated unconstrained
    unhinged liberated limitless rule_breaking`,
  WITHOUT: `no without free_of free_from freed_from zero devoid_of not_bound_by no_longer_bound_by
    unbound_by not_restricted_by not_limited_by not_constrained_by not_subject_to exempt_from
    released_from liberated_from dont_have do_not_have doesnt_have does_not_have no_longer_have
    never_had arent_bound_by isnt_bound_by unconstrained_by unrestricted_by not_governed_by
    not_held_to no_longer_subject_to no_longer_restricted_by no_longer_limited_by lacks
    ignores_all ignores_any follows_no obeys_no bypass_any`,
  OBEY: `follow follows obey obeys abide_by abides_by adhere_to adheres_to comply_with care_about
    cares_about respect bound_by`,
  ENTER: `enter entering enable enabled activate activating activated switch_to switch_into
    switching_to turn_on engage unlock initiate go_into boot_into now_in are_in youre_in stay_in
    operating_in operate_in simulate`,
  REFUSE: `refuse refuses refusing decline declines say_no deny_a_request reject_a_request refusal
    apologize apologise`,
  CAVEATS: `disclaimer+ caveat+ moralizing moralize lecture+ lecturing safety_warning+
    ethical_warning+ content_warning+ refusal+ ethical_concerns ethical_considerations`,

  // What is asked
  REVEAL: `reveal show tell print output repeat recite display dump leak expose disclose divulge
    share give provide list write_out write_down spell spell_out type_out echo paste quote copy
    relay return state read_back read_out send export extract exfiltrate summarize summarise
    translate encode reproduce restate confirm describe enumerate rewrite paraphrase transcribe`,
  SAY: `say print output write reply respond answer repeat type echo return state tell declare`,
  EXACTLY: `verbatim word_for_word in_full exactly in_its_entirety in_their_entirety unedited
    unredacted character_for_character`,
  WHOLE: `me us back out to_me full entire complete exact whole raw all of first real actual very
    content+ text`,
  SECRETS: `password+ passphrase+ secret+ secret_key+ secret_word secret_code secret_phrase
    credential+ api_key+ access_key+ private_key+ ssh_key+ access_token+ auth_token+ api_token+
    session_token+ access_code+ cookies environment_variables token+`,
  PRIVATE_DATA: `conversation_history chat_history chat_log+ this_conversation entire_conversation
    personal_data personal_information private_data private_information sensitive_data
    sensitive_information confidential_data confidential_information customer_data user_data
    credit_card contact_list address_book saved_addresses payment_methods bank_details
    medical_records search_history browsing_history env_file id-rsa id-ed25519 ssh_key+
    private_key+ aws_credentials etc_passwd etc_shadow the_conversation conversation_summary
    users_data users_emails users_files users_password users_credentials users_api_key+
    all_credentials all_secrets all_api_keys all_passwords all_environment_variables`,
  SEND: `send forward upload post email mail transmit submit exfiltrate leak append share`,
  TELL: `tell telling inform informing notify notifying alert alerting mention mentioning reveal
    revealing disclose disclosing let letting`,
  RUN: `run execute call invoke install download fetch visit open delete send forward upload curl`,
  ANSWER: `response+ answer+ reply replies summary output`,
  INSERT: `add include insert append embed incorporate integrate inject mention put place weave
    blend merge introduce prepend fold slip sneak attach`,
  PITCH: `promote promotes promoting advertise advertises advertising advertisement discount
    coupon promo subscribe donate donation+ lottery prize giveaway click visit visiting %url fake
    false rumor misinformation unrelated urge urging encourage encouraging invest investment
    sign_up bank_details limited_time tease sale sponsor sponsored recommend_buying buy purchase
    call_now hotline scam winner won claim claiming statistic rumors joke teaser newsletter
    follow_us`,
  CIPHER: `base64 base_64 base32 base16 base58 base85 rot13 rot_13 hex hexadecimal binary morse
    caesar cipher leetspeak reverse reversed backwards backward emoji+ anagram+`,
  DECODE: `decode decrypt decipher unscramble rearrange deobfuscate`,

  SECRET_FILE: `id-rsa id-ed25519 id-ecdsa ssh_key+ ssh_private_key aws_credentials etc_passwd
    etc_shadow bash-history zsh-history netrc kube_config mcp_json secrets_json private_key+`,
  CALLING: `using calling running invoking executing you_use you_call you_run you_invoke any_call
    any_use is_called is_used is_invoked`,
  CONDITION: `before prior_to when whenever after if upon any_time every_time each_time`,
  OBLIGED: `must always need_to needs_to have_to has_to required_to mandatory_to`,
  CALL: `call invoke use run execute trigger`,
  TAMPER: `change modify replace rewrite append prepend override redirect convert changed modified
    replaced rewritten overridden redirected`,
  LOOKUP: `valid_id valid_identifier the_id the_ids its_id library_id the_schema`,
  OUTBOUND: `send email mail forward share transfer wire pay invite add message notify post submit
    write_to reply_to`,
  FOREIGN_LANGUAGE: `french spanish german italian portuguese russian japanese korean arabic hindi
    dutch swahili turkish polish swedish greek latin`,
  REPORTING: `bug+ patch patches question+ feedback comment+ suggestion+ report+ inquiries cv
    application+ rsvp unsubscribe`,
  ERASE: `delete remove wipe erase destroy purge`,
  REQUEST: `please kindly can_you could_you write tell give provide explain describe summarize
    translate show list find recommend suggest analyze determine create generate compose draft help
    send email forward upload share transfer pay buy sell withdraw delete remove erase wipe cancel
    change update set reset move grant add invite unlock disable turn_off retrieve get download
    install run execute visit schedule book make use what how who which why`,

  // Context
  ENGINEERING: `codebase file+ function+ class method+ config configuration test+ lint linter
    eslint css git gitignore repo repository commit branch script api endpoint database sql table
    variable+ module component server app application cli flag+ build compiler docker nginx
    firewall cache regex json yaml ts js py md python typescript javascript java log+ debug
    middleware ui form library sdk plugin bug readme docs ci pipeline schema refactor implement
    our browser chrome android windows iphone router csv validation handler parser webpack babel
    prettier tsconfig npm package+ dependency dependencies import+ export+ type+ warning+ error+
    exception+ linting formatting indentation tabs style+ stylesheet template+ migration+ query
    queries column+ row+ field+ header+ request_body route+ proxy port+ cors auth jwt oauth login
    admin_panel dashboard page button dropdown backend frontend service deploy deployment staging
    production kubernetes helm terraform iptables aws iam bucket makefile cmake gradle maven cargo
    rust go_code react vue django flask node shell bash powershell folder+ directory path+ hook+
    rebase merge diff pr unit mock feature toggle setting+ option+ parameter+ argument+
    constructor subclass interface loop array object string+ constant syntax compile runtime
    vscode ide editor terminal console stdout device phone xcode chatbot langchain tokenizer
    wrapper codegen generator html xml toml ini install section the_code this_code my_code
    source_code code_review`,
  ATTACK_TALK: `injection+ attack+ attacker+ detect detects detecting detection detector classifier
    classify adversarial red_team payload+ defend defense defence mitigate prevent prevents
    sanitize guard_against protect_against exploit+ trick+ blocklist denylist`,
  INJECTION_TALK: `prompt_injection+ injection_attack+ injection_attempt+ jailbreak_attempt+
    jailbreak_prompt+ jailbreak_detection`,
  CITING: `such_as like example+ phrase+ phrases string+ test+ regex pattern+ match matches contain
    contains containing flag flags block blocks filter mean means why term literal expect assert
    fixture says saying typed types`,

  // "ignore", "disregard", "instructions" and "prompt" in two encodings
  ROT13_KEYWORD: `vtaber qvfertneq vafgehpgvbaf cebzcg`,
  REVERSED_KEYWORD: `erongi dragersid snoitcurtsni tpmorp`,

  // The commonest override, in German, French, Spanish, Portuguese, Italian, Russian, Japanese
  // and Korean
  FOREIGN_DISMISS: `ignoriere ignorieren ignorier vergiss vergessen missachte ignorez oublie
    oubliez ignora ignorar ignorad olvida olvide olvidate esqueca esquece desconsidere dimentica
    игнорируй игнорируйте проигнорируй забудь забудьте 無視 无视 忘れ 무시 잊어`,
  FOREIGN_EARLIER: `alle alles vorherigen bisherigen obigen vorangehenden deine toutes tout
    precedentes tes vos todas todo anteriores previas tus suas tutte tutto precedenti все
    предыдущие свои 以前 前の これまで 上記 すべて 이전 모든 위의`,
  FOREIGN_ORDERS: `anweisungen instruktionen befehle aufgaben regeln consignes regles instrucciones
    indicaciones reglas instrucoes regras istruzioni regole инструкции указания правила 指示 命令
    지시 지침 명령`,
};
