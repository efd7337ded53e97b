using UnityEngine.Rendering.Universal;

/// <summary>Add this to your URP Renderer. It fogs the screen before URP copies it, so Scene Color has the fog too.</summary>
public class FogviewerPass : FullScreenPassRendererFeature
{
    public override void Create()
    {
        injectionPoint = (InjectionPoint)RenderPassEvent.AfterRenderingSkybox;
        requirements = ScriptableRenderPassInput.Depth;
        fetchColorBuffer = true;
        base.Create();
    }
}
