// The sheets as quizzes that a learning management system marks: Moodle XML, and QTI 1.2.

import { mistakesOf } from "../input/answers.js";
import { rounded } from "../wording.js";
import { escaped, givenHtml, questionHtml } from "./printed.js";
import { exercises } from "./sheet.js";
import { zip } from "./zip.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */
/** @typedef {import("./sheet.js").Exercise} Exercise */

const TITLE = "PMI and smoothing";
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

/** Enough digits that the tolerance lies around the true value. @param {number} value */
const precise = (value) => rounded(value, 5);

/** An LMS reads only a plain number. @param {Exercise} exercise */
function prompt(exercise) {
  return questionHtml(exercise) + (exercise.unit === "%" ? " Leave out the % sign." : "");
}

/** One question of the kind “Embedded answers (Cloze)” for each sheet, all in one category, so
 * that a random question from it gives each student a whole sheet. @param {Sheet[]} sheets */
export function moodleXml(sheets) {
  const category = `<question type="category"><category><text>$course$/${TITLE}</text></category></question>`;
  return [DECLARATION, "<quiz>", category, ...sheets.map(clozeQuestion), "</quiz>", ""].join("\n");
}

/** The sheet's number is only in the question's name, which students do not see.
 * @param {Sheet} sheet */
function clozeQuestion(sheet) {
  const all = exercises(sheet);
  const items = all.map((exercise) => `<li>${prompt(exercise)} ${clozeField(exercise)}</li>`);
  const workings = all.map(({ working }) => `<li>${escaped(working)}</li>`);
  return `<question type="cloze">
  <name><text>${TITLE}: sheet ${sheet.seed}</text></name>
  <questiontext format="html"><text><![CDATA[${givenHtml(sheet)}<ol>${items.join("")}</ol>]]></text></questiontext>
  <generalfeedback format="html"><text><![CDATA[<ol>${workings.join("")}</ol>]]></text></generalfeedback>
</question>`;
}

/** Moodle takes the first alternative that fits, and * fits any number. The hints hold none of the
 * teacher's words, and so none of the signs that would need a backslash. @param {Exercise} exercise */
function clozeField(exercise) {
  const { answer, within, hint } = exercise;
  const mistakes = mistakesOf(exercise).map(
    ([value, message]) => `%0%${precise(value)}:${within}#${message}`,
  );
  return `{1:NUMERICAL:${[`=${precise(answer)}:${within}#Right.`, ...mistakes, `%0%*#${hint}`].join("~")}}`;
}

/** A zip file with one quiz. Canvas allows a numerical question only one field, so each of the
 * nine is a group from which a student gets one sheet's version. @param {Sheet[]} sheets */
export function qtiPackage(sheets) {
  const ident = `embedlab_pmi_${sheets[0].seed}`;
  const all = sheets.map(exercises);
  const groups = all[0].map(
    ({ topic }, n) => `<section ident="${ident}_group_${n + 1}" title="${n + 1}. ${topic}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>1</points_per_item></selection_extension></selection></selection_ordering>
${sheets.map((sheet, student) => qtiItem(sheet, all[student][n], n + 1)).join("\n")}
</section>`,
  );
  const quiz = `${DECLARATION}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="${ident}" title="${TITLE}"><section ident="root_section">
${groups.join("\n")}
</section></assessment>
</questestinterop>
`;
  const path = `${ident}/${ident}.xml`;
  const manifest = `${DECLARATION}
<manifest identifier="${ident}_manifest" xmlns="http://www.imsglobal.org/xsd/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations/>
<resources><resource identifier="${ident}" type="imsqti_xmlv1p2" href="${path}"><file href="${path}"/></resource></resources>
</manifest>
`;
  return zip({ "imsmanifest.xml": manifest, [path]: quiz });
}

/** @param {string} html */
const material = (html) =>
  `<material><mattext texttype="text/html"><![CDATA[${html}]]></mattext></material>`;

/** @param {string} label @param {string} entry */
const field = (label, entry) =>
  `<qtimetadatafield><fieldlabel>${label}</fieldlabel><fieldentry>${entry}</fieldentry></qtimetadatafield>`;

/** The title does not name the sheet, since some systems show it.
 * @param {Sheet} sheet @param {Exercise} exercise @param {number} number */
function qtiItem(sheet, exercise, number) {
  const { topic, answer, within, working } = exercise;
  return `<item ident="embedlab_sheet_${sheet.seed}_${number}" title="${topic}">
<itemmetadata><qtimetadata>${field("question_type", "numerical_question")}${field("points_possible", "1")}</qtimetadata></itemmetadata>
<presentation>${material(`${givenHtml(sheet)}<p>${prompt(exercise)}</p>`)}<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str></presentation>
<resprocessing><outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
<respcondition continue="No"><conditionvar><vargte respident="response1">${precise(answer - within)}</vargte><varlte respident="response1">${precise(answer + within)}</varlte></conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
</resprocessing>
<itemfeedback ident="general_fb"><flow_mat>${material(`<p>${escaped(working)}</p>`)}</flow_mat></itemfeedback>
</item>`;
}
