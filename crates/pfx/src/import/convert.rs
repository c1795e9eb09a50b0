//! From a design and its picture to an effect that suits the screen and the budget.

use super::{
    Options, budget,
    cost::Cost,
    design::Design,
    draft::Draft,
    look::{Brightness, Exposure, WIDEST},
    model::{Fit, Model},
    numbers::SCREEN,
    report::Report,
    texture::Texture,
};
use anyhow::Result;
use image::RgbaImage;

pub struct Conversion {
    pub draft: Draft,
    pub image: RgbaImage,
    pub cost: Cost,
    pub report: Report,
    pub is_invisible: bool,
}

pub fn convert(
    name: &str,
    design: &Design,
    texture: &Texture,
    options: &Options,
) -> Result<Conversion> {
    let mut model = Model::new(design, texture, options.blend)?;
    let scale = options.scale.unwrap_or((model.natural_scale() * 100.0).round() / 100.0);

    // Editors' presets often live for seconds after they have left the screen, which costs CPU time.
    let life = model.emission.lifetime.mean;
    let sight = SCREEN / scale + model.appearance.side(0.0) / 2.0;
    if let Some(seconds) = model.motion.gone_after(sight, 0.8 * life) {
        let shortened = model.emission.shorten(design, seconds);
        model = Model::new(&shortened, texture, options.blend)?;
        model.report.change(format!(
            "Lifetime was cut from {life:.2} s to {seconds:.2} s, when particles are a screen away."
        ));
    }

    let may_shrink = options.scale.is_none() && !model.spans_screen();
    let (fit, cost) = budget::fit(&model, name, scale, may_shrink, options.budget)?;
    let exposure = Exposure::new(&model.appearance, &model.crowd, model.center(), fit.scale);
    let brightness = exposure.brightness(model.emission.share(fit.limit), fit.growth);
    let mut report = summary(&model, scale, fit, &brightness);
    let image = model.appearance.image(fit.size_scale(), &brightness);
    report.change(format!("The texture became {}x{} texels.", image.width(), image.height()));
    let draft = model.draft(name, fit, &brightness);
    report.append(model.report);
    Ok(Conversion { draft, image, cost, report, is_invisible: model.appearance.is_invisible() })
}

fn summary(model: &Model, natural_scale: f32, fit: Fit, brightness: &Brightness) -> Report {
    let mut report = Report::default();
    let Fit { scale, limit, growth } = fit;
    if scale < natural_scale {
        report.change(format!(
            "Lengths were scaled by {scale}: {natural_scale} suits the screen, but pays for too few particles."
        ));
    } else if scale != 1.0 {
        report.change(format!("Lengths were scaled by {scale}."));
    }
    if model.emission.share(limit) < 1.0 {
        report.change(format!(
            "Particles were cut from {} to {limit}, for the budget.",
            model.emission.limit()
        ));
    }
    if growth != 1.0 {
        report.change(format!("Each particle is {growth} times as wide, to fill the gaps."));
    }
    if brightness.falls_short {
        report.change("The whole is fainter, since so few particles would glare. See --budget.");
    } else if brightness.gain != 1.0 {
        report.change(format!(
            "Each particle is {}, so that the whole looks as strong.",
            if brightness.gain > 1.0 { "stronger" } else { "fainter" }
        ));
    }
    if model.even_motion(limit).is_some() {
        report.change("Particles leave at even angles, so that the few leave no gaps.");
    }
    if model.appearance.greatest_side() * fit.size_scale() > WIDEST {
        report.change(format!("Sizes are held to {WIDEST} pixels."));
    }
    report
}
